"""Keeps users, their preferences and rate limits, and sends mail. It knows nothing of games."""
