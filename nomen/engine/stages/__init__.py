"""The stages. Each takes an analysis, adds proposals to it, and knows nothing of the others."""
