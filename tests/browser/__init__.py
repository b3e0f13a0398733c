"""The pages in real browsers. Each is started once for this package."""
