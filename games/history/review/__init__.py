"""Asking for a game's review, and its pages. `games.analysis` does the judging."""
