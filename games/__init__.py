"""The game: its rules, its rows, and every page, mail and API route about it."""
