"""Sends notices as mail, and takes the replies."""
