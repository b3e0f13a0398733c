"""`nomen train`: fine-tunes a network on annotated corpora."""
