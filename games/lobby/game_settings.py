"""Reads, compares and writes the settings of an open game, and settles proposals to change them."""

import hashlib
from dataclasses import replace
from datetime import timedelta
from typing import Any, NamedTuple

from games.engine.board_format import board_to_json, read_board
from games.engine.rule_differences import rule_differences
from games.engine.rules import house_rules_to_json, new_games_rules
from games.engine.setup import new_game, seat_counts
from games.models import Game, Player, Unrated
from games.models.limits import SHORTEST_TURN_WITH_ABSENCE
from games.models.setup import Setup
from games.play.seat_notices import tell
from games.store.boards import board_of, is_built_in, opening_of, rules_of, save_map_copy
from games.store.held_seats import unanswered
from games.store.seat_notices import SeatNotice, SeatNoticeKind
from games.store.table import Table

_PLAIN = ("seats", "title", "is_public", "allows_absence", "stand_ins", "private_messages")


class Change(NamedTuple):
    kind: str  # as `settings_text` knows it
    value: Any  # never the title, which staff may have to remove
    needs_consent: bool


def setup_of(table: Table) -> Setup:
    game = table.game
    return Setup(
        bots=tuple(player.bot for player in table.players if player.bot),
        board=board_of(game.map_id),
        rules=rules_of(game),
        turn_time=game.turn_time,
        companions=tuple(
            each.user.companion_name for each in table.players if each.user and each.is_companion
        ),
        has_clock=game.has_clock,
        allows_companions=game.allows_companions,
        **{name: getattr(game, name) for name in _PLAIN},
    )


def mark_of(game: Game) -> str:
    """Hashes the settings that a player accepts by sitting down.

    A form carries the mark that its page showed.
    """
    terms = [game.map_id, sorted(game.house_rules.items()), game.turn_time]
    terms += [game.allows_absence, game.stand_ins, game.is_public, game.private_messages]
    if game.unrated_because == Unrated.SHARED_DEVICE and not game.allows_companions:
        terms.append("shared device")
    return hashlib.sha256(repr(terms).encode()).hexdigest()[:12]


def to_json(setup: Setup) -> dict[str, Any]:
    return {
        "board": board_to_json(setup.board),
        "house_rules": house_rules_to_json(setup.rules),
        "turn_seconds": setup.turn_time.total_seconds(),
        **{name: getattr(setup, name) for name in _PLAIN},
    }


def proposed(table: Table) -> Setup:
    """Gives the setup in the game's `proposed_settings`.

    A seat taken or held since then is kept.
    """
    stored = table.game.proposed_settings["setup"]
    return replace(
        setup_of(table),
        board=read_board(stored["board"]),
        rules=new_games_rules(stored["house_rules"]),
        turn_time=timedelta(seconds=stored["turn_seconds"]),
        seats=max(stored["seats"], len(table.players) + seats_held(table)),
        **{name: stored[name] for name in _PLAIN if name != "seats" and name in stored},
    )


def seats_held(table: Table) -> int:
    holds = sum(each.holds_a_seat for each in unanswered(table))
    return min(holds, table.game.seats - len(table.players))


def seats_free(table: Table) -> int:
    return table.game.seats - len(table.players) - seats_held(table)


def yet_to_agree(table: Table) -> list[Player]:
    agreed = table.game.proposed_settings["agreed"]
    voters = (each for each in table.players if each.user_id and not each.is_companion)
    return [player for player in voters if player.pk not in agreed]


def changes(old: Setup, new: Setup) -> list[Change]:
    found = []
    if new.seats != old.seats:
        found.append(Change("seats", new.seats, False))
    if new.turn_time != old.turn_time:
        seconds = [each.turn_time.total_seconds() for each in (new, old)]
        found.append(Change("turn_seconds", seconds, new.turn_time < old.turn_time))
    if board_to_json(new.board) != board_to_json(old.board):
        found.append(Change("map", [new.board.id, new.board.name], True))
    if rule_differences(new.rules, old.rules):
        rules = [[house_rules_to_json(each.rules), each.rules.version] for each in (new, old)]
        found.append(Change("rules", rules, True))
    if new.allows_absence != old.allows_absence:
        found.append(Change("allows_absence", new.allows_absence, not new.allows_absence))
    if new.stand_ins != old.stand_ins:
        found.append(Change("stand_ins", new.stand_ins, True))
    if new.private_messages != old.private_messages:
        found.append(Change("private_messages", new.private_messages, True))
    if new.is_public != old.is_public:
        found.append(Change("is_public", new.is_public, new.is_public))
    if new.title != old.title:
        found.append(Change("has_title", bool(new.title), False))
    return found


def without_consent(table: Table, new: Setup) -> Setup:
    """Gives the table's settings, with as much of `new` as needs nobody's yes."""
    setup = setup_of(table)
    names = ["title", "turn_time", "allows_absence", "is_public"]
    # Otherwise the number needs the new map, or would start the game before anyone has answered.
    if new.seats in seat_counts(setup.board) and new.seats > len(table.players):
        names.append("seats")
    for name in names:
        changed = replace(setup, **{name: getattr(new, name)})
        if not any(change.needs_consent for change in changes(setup, changed)):
            setup = changed
    return setup


def changes_to_json(old: Setup, new: Setup) -> list[list[Any]]:
    return [[change.kind, change.value] for change in changes(old, new)]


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
        "map": save_map_copy(setup.board),
        "map_key": setup.board.id if is_built_in(setup.board) else "",
        "house_rules": house_rules_to_json(setup.rules),
        "rules_version": setup.rules.version,
        "opening": opening_of(start),
        "turn_time": setup.turn_time,
        "allows_absence": setup.allows_absence,
        "stand_ins": setup.stand_ins,
        "has_clock": setup.has_clock,
        "allows_companions": setup.allows_companions,
        "private_messages": setup.private_messages,
        "rated": not unrated_because,
        "unrated_because": unrated_because,
    }


def write(table: Table, setup: Setup) -> None:
    for name, value in columns(setup).items():
        setattr(table.game, name, value)


def rate_afresh(table: Table) -> None:
    """Decides again whether the game is rated, after a bot or a companion has come or gone."""
    game = table.game
    game.unrated_because = _why_unrated(setup_of(table))
    game.rated = not game.unrated_because


def adopt(table: Table, setup: Setup, by: int | None) -> None:
    changed = changes_to_json(setup_of(table), setup)
    write(table, setup)
    table.game.proposed_settings = {}
    if changed:
        tell(table, table.players, SeatNotice(SeatNoticeKind.SETTINGS_CHANGED, by, changed))


def settle(table: Table, by: int | None) -> None:
    """Adopts what is proposed, once nobody at the table has yet to agree."""
    if not table.game.proposed_settings or yet_to_agree(table):
        return
    setup = proposed(table)
    if setup.seats in seat_counts(setup.board):
        adopt(table, setup, by)
    else:  # more have sat down than its map is for
        drop(table, None)


def drop(table: Table, by: int | None) -> None:
    if table.game.proposed_settings:
        table.game.proposed_settings = {}
        tell(table, table.players, SeatNotice(SeatNoticeKind.SETTINGS_KEPT, by))


def _why_unrated(setup: Setup) -> str:
    if setup.companions:
        return Unrated.SHARED_DEVICE
    if setup.bots:
        return Unrated.BOT
    if not is_built_in(setup.board):
        return Unrated.MAP
    return Unrated.PRICES if setup.rules.has_house_numbers else ""
