"""Lists that are learned from the shared text: `python -m bench.learning`. docs/list-sources.md has the method."""
