"""The tables of clubs and tournaments: fields and constraints, and no rules."""

from clubs.models._club import Club, ClubReport, Membership, Removal, SharedMap

__all__ = [
    "Club",
    "ClubReport",
    "Membership",
    "Removal",
    "SharedMap",
]
