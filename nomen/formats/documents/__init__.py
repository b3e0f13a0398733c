"""Documents that have text and no names."""
