"""The one decision between all that has been proposed. docs/how-it-works.md gives it in words."""
