"""XML: nomen's own, TEI, Sparv's, SUC's SGML and that of the user."""
