"""Times in ISO 8601, and measures as a number and a unit."""
