"""The JSON API. docs/api.md describes it."""
