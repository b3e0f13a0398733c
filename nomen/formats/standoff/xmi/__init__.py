"""UIMA CAS XMI for INCEpTION, with the names on DKPro's NamedEntity layer."""

from nomen.formats.standoff.xmi.reading import read, recognises
from nomen.formats.standoff.xmi.writing import files, write, write_named

__all__ = ["files", "read", "recognises", "write", "write_named"]
