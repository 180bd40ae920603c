"""The speeds that Find me a game offers. They are wide, so that few players still meet."""

from datetime import timedelta
from typing import NamedTuple

from games.models.game import DEFAULT_TURN, LIVE_UNDER, LONGEST_TURN, SHORTEST_TURN


class Speed(NamedTuple):
    name: str
    about: str
    shortest: timedelta  # of the times per turn that fit
    longest: timedelta
    usual: timedelta  # for a table that has to be opened


_HOUR, _DAY, _TICK = timedelta(hours=1), timedelta(days=1), timedelta.resolution

SPEEDS = {
    "days": Speed("Days", "1 to 7 days a turn", _DAY, LONGEST_TURN, DEFAULT_TURN),
    "hours": Speed(
        "Hours", "Over an hour and under a day a turn", _HOUR + _TICK, _DAY - _TICK, 12 * _HOUR
    ),
    "minutes": Speed("Minutes", "10 to 60 minutes a turn", LIVE_UNDER, _HOUR, _HOUR / 2),
    "live": Speed(
        "Live",
        "2 to 5 minutes a turn, in one sitting",
        SHORTEST_TURN,
        LIVE_UNDER - _TICK,
        _HOUR / 12,
    ),
}
