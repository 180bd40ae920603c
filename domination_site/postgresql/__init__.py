"""Django's PostgreSQL backend, as this site adapts it."""
