"""Tables, in which a row is a document: CSV, TSV, workbooks and Parquet."""
