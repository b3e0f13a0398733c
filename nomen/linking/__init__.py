"""The last stage: base forms, referents, ids and values."""
