"""Wording notices, and sending them by mail, push and chat apps."""
