"""Chooses each document's language, and the tagger for it."""
