"""The tables of clubs and tournaments: fields and constraints, and no rules."""

from clubs.models._club import Club, Membership

__all__ = [
    "Club",
    "Membership",
]
