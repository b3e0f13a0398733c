"""Users' own XML and TEI, tagged in place.

The file's source is never serialised again: tags are spliced into it, so every other byte stays.
"""
