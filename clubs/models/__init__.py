"""Defines the tables of clubs and tournaments: fields and constraints, and no rules."""

from clubs.models.club import Club, ClubReport, Membership, Removal, SharedEdition
from clubs.models.tournament import Entry, Fixture, League, Pool, Tournament

__all__ = [
    "Club",
    "ClubReport",
    "Entry",
    "Fixture",
    "League",
    "Membership",
    "Pool",
    "Removal",
    "SharedEdition",
    "Tournament",
]
