"""What every layer speaks of: documents, tags, labels, schemes, evidence and token features."""
