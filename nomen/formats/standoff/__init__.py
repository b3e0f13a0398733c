"""Formats that keep the text apart, and give the names by their offsets."""
