"""Notices as mail, and replies to it."""
