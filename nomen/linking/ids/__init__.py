"""GeoNames ids and coordinates for places, and Wikidata ids for organisations."""
