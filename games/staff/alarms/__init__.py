"""Emails staff about a failing status or a new kind of error."""
