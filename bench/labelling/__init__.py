"""Whole documents with model-made labels: choosing them, labelling them, and reading them back."""
