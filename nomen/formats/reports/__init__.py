"""What is written for people to read, and never read back."""
