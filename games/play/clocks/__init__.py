"""Deadlines, missed turns, vacations and outages."""
