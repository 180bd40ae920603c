"""Holds the site's settings, and the processes that run it."""
