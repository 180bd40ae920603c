"""Provides what any page needs, with no models: htmx, double submits, limits and static files."""
