"""`nomen serve`: a page to try the tagger on, and a small JSON API."""
