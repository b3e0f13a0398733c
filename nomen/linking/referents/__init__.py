"""Which of a document's mentions are one thing, and what to call it."""
