"""Adapts Django's PostgreSQL backend to this site."""
