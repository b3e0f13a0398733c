"""Pages of lines, from text recognition or a PDF file. Their words have boxes."""
