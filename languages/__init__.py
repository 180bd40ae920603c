"""Gives each reader their own language. See docs/developers/languages.md."""
