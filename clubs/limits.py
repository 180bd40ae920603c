"""Sets the limits on clubs, which /help/limits/ states."""

from datetime import timedelta

from accounts.rate_limits import Limit
from languages.messages import Message

MAX_MEMBERS = 500
MAX_CLUBS_A_USER = 10
MAX_OPEN_TABLES = 50
MAX_SHARED_MAPS = 10
NEW_CLUBS = Limit("new-clubs", 5, timedelta(days=1), Message("You have made a lot of clubs today."))
JOININGS = Limit(
    "club-joinings",
    20,
    timedelta(days=1),
    Message("You have joined a lot of clubs today."),
    a_network=200,
)
