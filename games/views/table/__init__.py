"""The game page, and all that it posts."""
