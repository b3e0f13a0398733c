"""Bytes on disk: inputs, outputs that appear whole or not at all, the cache, and the data folders."""
