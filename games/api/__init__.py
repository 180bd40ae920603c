"""Serves the JSON API. A route's docstring is published in its OpenAPI document."""
