"""The file formats, in families. `table.py` has an entry for each, and the loose modules are what they share."""
