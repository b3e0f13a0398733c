"""Name lists and word classes: reading them, and compiling them for look-up."""
