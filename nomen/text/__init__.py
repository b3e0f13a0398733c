"""Sentences, tokens and the keys that matching sees. The text itself is never changed."""
