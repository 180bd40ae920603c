"""Turns that no person plays: those of bots, stand-ins, plans and standing orders."""
