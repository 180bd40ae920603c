"""Reads, compares and writes the settings of an open game, and settles proposals to change them."""

from dataclasses import replace
from typing import Any

from games.engine.rules import house_rules_to_json
from games.engine.setup import new_game, seat_counts
from games.lobby import settings_queries
from games.models import Unrated
from games.models.limits import SHORTEST_TURN_WITH_ABSENCE
from games.models.setup import Setup
from games.play.seat_notices import tell
from games.store.boards import is_built_in, keep_copy
from games.store.openings import opening_of
from games.store.seat_notices import Kind, SeatNotice
from games.store.table import Table


def as_kept(setup: Setup, title: str) -> Setup:
    is_slow = setup.turn_time >= SHORTEST_TURN_WITH_ABSENCE
    return replace(setup, title=title, allows_absence=setup.allows_absence and is_slow)


def columns(setup: Setup) -> dict[str, Any]:
    """Gives the Game's columns for a setup. Refuses a map that doesn't suit the number of seats."""
    start = new_game(setup.board, setup.seats, setup.rules)
    unrated_because = _why_unrated(setup)
    return {
        "title": setup.title,
        "is_public": setup.is_public,
        "seats": setup.seats,
        "map": keep_copy(setup.board),
        "map_key": setup.board.id if is_built_in(setup.board) else "",
        "house_rules": house_rules_to_json(setup.rules),
        "rules_version": setup.rules.version,
        "opening": opening_of(start),
        "turn_time": setup.turn_time,
        "allows_absence": setup.allows_absence,
        "stand_ins": setup.stand_ins,
        "rated": not unrated_because,
        "unrated_because": unrated_because,
    }


def write(table: Table, setup: Setup) -> None:
    for name, value in columns(setup).items():
        setattr(table.game, name, value)


def rate_afresh(table: Table) -> None:
    """Decides again whether the game is rated, after a bot has come or gone."""
    game = table.game
    game.unrated_because = _why_unrated(settings_queries.setup_of(table))
    game.rated = not game.unrated_because


def adopt(table: Table, setup: Setup, by: int | None) -> None:
    words = settings_queries.in_words(
        settings_queries.changes(settings_queries.setup_of(table), setup)
    )
    write(table, setup)
    table.game.proposed_settings = {}
    if words:
        tell(table, table.players, SeatNotice(Kind.SETTINGS_CHANGED, by, words))


def settle(table: Table, by: int | None) -> None:
    """Adopts what is proposed, once nobody at the table has yet to agree."""
    if not table.game.proposed_settings or settings_queries.yet_to_agree(table):
        return
    setup = settings_queries.proposed(table)
    if setup.seats in seat_counts(setup.board):
        adopt(table, setup, by)
    else:  # more have sat down than its map is for
        drop(table, None)


def drop(table: Table, by: int | None) -> None:
    if table.game.proposed_settings:
        table.game.proposed_settings = {}
        tell(table, table.players, SeatNotice(Kind.SETTINGS_KEPT, by))


def _why_unrated(setup: Setup) -> str:
    if setup.bots:
        return Unrated.BOT
    if not is_built_in(setup.board):
        return Unrated.MAP
    return Unrated.PRICES if setup.rules.house_prices else ""
