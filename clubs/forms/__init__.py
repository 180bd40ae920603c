"""Checking what a user typed."""
