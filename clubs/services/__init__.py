"""Every change to a club or a tournament."""
