"""What any page needs of HTTP, with no models: htmx, double submits, limits and static files."""
