"""Builds the lists that come from packages. See gazetteers/README.md."""
