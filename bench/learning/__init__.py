"""Lists that are learned from the shared text: `python -m bench.learning`. gazetteers/README.md has the method."""
