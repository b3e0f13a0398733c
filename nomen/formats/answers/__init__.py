"""What is counted over a whole corpus, by referent: the index, pairs, the map and the overview."""
