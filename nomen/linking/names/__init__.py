"""What can be told of a name by itself: its base form, its keys, and what the lists know it as."""
