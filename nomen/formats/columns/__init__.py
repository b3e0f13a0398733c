"""Formats with a row or an item for each token."""
