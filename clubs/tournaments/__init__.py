"""Runs tournaments and leagues, in a club or open to the whole site."""
