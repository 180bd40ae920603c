"""What tournaments ask `games` and their clubs to tell them."""

from clubs.selectors._tournaments import export
from clubs.services import _leavers, _signals, _stages, _tournaments
from games import _extensions


def connect() -> None:
    _extensions.add_job("clubs.run_tournaments", 2, _stages.run_tournaments)
    _extensions.api_routers.append("clubs.api._tournaments.router")
    _extensions.exports.append(export)
    _extensions.account_erased.connect(_leavers.on_account_closed)
    _extensions.account_suspended.connect(_leavers.on_account_closed)
    _signals.member_left.connect(_leavers.on_member_left)
    _signals.club_closed.connect(_tournaments.close_with_club)
