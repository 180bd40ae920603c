"""What a link to a game says and shows before it is opened. Callers check who may see the game."""

import hashlib
from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache

from accounts.text_direction import isolated
from games.drawing.link_picture import LinkPreview, draw_png
from games.engine.state import State
from games.history.logs import Log
from games.models import Game, Player, Status
from games.play.result_text import named_winner, winner_name
from games.store.boards import board_of
from games.store.held_seats import holds_in
from games.store.table import Table, numbered_names
from languages.times import duration

_KEPT_FOR = 7 * 24 * 60 * 60
# A picture shares its place in the cache with others and pushes them out, so the cache stays small.
_PLACES = 256


class Preview(NamedTuple):
    title: str
    description: str


def cached_png(poster: LinkPreview, before_drawing: Callable[[], object]) -> bytes:
    """Draws a poster, or takes it from the cache. `before_drawing` may raise, to refuse to draw."""
    position = poster.position
    board = position.board if isinstance(position, State) else position
    held = sorted(position.islands.items()) if isinstance(position, State) else None
    shown = (list(board.islands.values()), board.lanes, held, poster[1:], settings.SITE_NAME)
    digest = hashlib.sha256(ascii(shown).encode()).digest()
    place = f"picture:{int.from_bytes(digest) % _PLACES}"
    kept_digest, png = cache.get(place, (b"", b""))
    if kept_digest != digest:
        before_drawing()
        png = draw_png(poster)
        cache.set(place, (digest, png), _KEPT_FOR)
    return bytes(png)


def game_preview(game: Game, players: Sequence[Player]) -> Preview:
    names, title = _names(players), isolated(game.title)
    where = f"on {isolated(board_of(game.map_id).name)}"
    terms = f"{_clock(game)}, {game.pace.lower()} pace, {where}."
    if game.started_at:
        who = f"{' v '.join(names)}. " if title else ""
        return Preview(title or " v ".join(names), f"{who}{_standing(game, players)}. {terms}")
    host = _host(game, players)
    if game.status != Status.OPEN:
        return Preview(title or f"{host}’s game", "This game was closed before it started.")
    title = f"{host} invites you to {title or 'a game of Domination'}"
    return Preview(title, f"{_standing(game, players)}. {terms}")


def replay_preview(names: Sequence[str], title: str, state: State) -> Preview:
    who = "" if title == " v ".join(names) else f"{' v '.join(names)}. "
    where = isolated(state.board.name)
    return Preview(f"Replay: {title}", f"{who}Watch it move by move, on {where}.")


def game_poster(table: Table) -> LinkPreview:
    game, players = table.game, table.players
    standing = _standing(game, players)
    facts: tuple[str, ...] = (_clock(game), f"{game.pace} pace")
    if not table.has_started:
        host = f"{_host(game, players)}’s game"
        seats = (*_names(players), *[""] * (game.seats - len(players)))
        headings = (game.title, host, f"A game for {game.seats}")
        held = _held(game, players)
        return LinkPreview(board_of(game.map_id), headings, seats, (standing, *facts), held=held)
    headings = (game.title, standing, "The game is over")
    if game.title:  # a fact names nobody, since the font may lack their letters
        facts = ("The game is over" if game.is_over else standing, *facts)
    return LinkPreview(table.state, headings, tuple(table.names), facts)


def replay_poster(log: Log, state: State, game: Game | None) -> LinkPreview:
    facts = (f"Replay: {_round(state.round).lower()}",)
    headings = (game.title if game else "", state.board.name, "A game to watch")
    return LinkPreview(state, headings, tuple(log.names), facts)


def _names(players: Sequence[Player]) -> list[str]:
    return numbered_names([player.name for player in players])


def _host(game: Game, players: Sequence[Player]) -> str:
    return next((each.name for each in players if each.user_id == game.creator_id), "A player")


def _clock(game: Game) -> str:
    return f"{duration(game.turn_time)} a turn"


def _round(number: int) -> str:
    return f"Round {number}" if number else "Setup"


def _held(game: Game, players: Sequence[Player]) -> int:
    return min(holds_in([game])[game.pk], game.seats - len(players))


def _standing(game: Game, players: Sequence[Player]) -> str:
    if game.status == Status.OPEN:
        free = game.seats - len(players) - _held(game, players)
        return f"{free} of {game.seats} seats free" if free else "Held for those invited"
    if winner := named_winner(game, players):
        name = winner_name(winner, _names(players)[winner.seat_number], False)
        return f"{name} won in {_round(game.round).lower()}"
    if game.is_over:
        return "No winner" if game.started_at else "Closed"
    return _round(game.round)
