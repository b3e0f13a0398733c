"""brat's standoff format: NAME.txt, NAME.ann, and the settings that offer nomen's tags."""

from nomen.formats.standoff.brat.reading import companions, read, recognises
from nomen.formats.standoff.brat.writing import files, write, write_named

__all__ = ["companions", "files", "read", "recognises", "write", "write_named"]
