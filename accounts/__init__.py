"""Users, their preferences, rate limits and the mail sender. It knows nothing of games."""
