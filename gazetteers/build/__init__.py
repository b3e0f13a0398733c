"""Builds the lists that come from packages. See docs/list-sources.md."""
