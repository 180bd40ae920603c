"""Shows the pages for signing in and for an account's settings."""
