"""Takes one document from words to names: the analysis, its stages, the decision and the reasons for it."""
