"""What a link to a game says and shows before it is opened. Callers check who may see the game."""

import hashlib
from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache

from accounts.text_direction import isolated, plain
from games.drawing.link_picture import LinkPreview, draw_png
from games.engine.state import State
from games.engine.terms import round_name
from games.history.subject import versus
from games.models import Game, Player, Status
from games.play.result_text import named_winner, who_won
from games.store.boards import board_of
from games.store.held_seats import holds_in
from games.store.narrators import winning_side
from games.store.table import Table, numbered_names
from languages.formats import capitalised
from languages.messages import Message, t
from languages.speaking import speaking
from languages.times import duration

_KEPT_FOR = 7 * 24 * 60 * 60
# A picture shares its place in the cache with others and pushes them out, so the cache stays small.
_PLACES = 256
_PACES = {
    # Translators: these three stand in a list, "1 day a turn, classic pace", or alone.
    1: Message("classic pace"),
    2: Message("brisk pace"),
    3: Message("swift pace"),
}
_WON_IN_ROUND = {
    "": Message("{name} won in round {round}"),
    "stand-in": Message("{name}’s stand-in won in round {round}"),
    "seat": Message("{name}’s seat won in round {round}"),
}


class Preview(NamedTuple):
    title: str
    description: str


def language_of(game: Game, players: Sequence[Player]) -> str:
    """A chat app has no language, so a preview takes that of whoever made the link or the game."""
    if game.share_key and game.share_language:
        return game.share_language
    seated = (each.user for each in players if each.user_id == game.creator_id)
    return (next(seated, None) or game.creator).language


def cached_png(poster: LinkPreview, language: str, before_drawing: Callable[[], object]) -> bytes:
    """Draws a poster, or takes it from the cache. `before_drawing` may raise, to refuse to draw."""
    position = poster.position
    board = position.board if isinstance(position, State) else position
    held = sorted(position.islands.items()) if isinstance(position, State) else None
    shown = (list(board.islands.values()), board.lanes, held, poster[1:], settings.SITE_NAME)
    digest = hashlib.sha256(ascii((language, shown)).encode()).digest()
    place = f"picture:{int.from_bytes(digest) % _PLACES}"
    kept_digest, png = cache.get(place, (b"", b""))
    if kept_digest != digest:
        before_drawing()
        with speaking(language):
            png = draw_png(poster)
        cache.set(place, (digest, png), _KEPT_FOR)
    return bytes(png)


def game_preview(game: Game, players: Sequence[Player]) -> Preview:
    title, board = game.display_title, isolated(board_of(game.map_id).translated_name)
    if not game.started_at and game.status != Status.OPEN:
        closed = t("This game was closed before it started.")
        return Preview(title or _whose(game, players), closed)
    # Translators: as in "1 day a turn, classic pace, on The Known World."
    terms = t(
        "{duration} a turn, {pace}, on {map}.",
        duration=duration(game.turn_time),
        pace=_PACES[game.rolls],
        map=board,
    )
    description = f"{_standing(game, players)}. {terms}"
    if not game.started_at:
        return Preview(_invitation(_host(game, players), title), description)
    who = versus(_names(players))
    return Preview(title or who, f"{who}. {description}" if title else description)


def replay_preview(names: Sequence[str], title: str, state: State) -> Preview:
    """`title` is the one that its players gave the game, if any."""
    who = versus(names)
    watch = t("Watch it move by move, on {map}.", map=isolated(state.board.translated_name))
    heading = t("Replay: {title}", title=title or who)
    return Preview(heading, f"{who}. {watch}" if title else watch)


def game_poster(table: Table) -> LinkPreview:
    game, players = table.game, table.players
    standing, over = _standing(game, players), t("The game is over")
    clock = t("{duration} a turn", duration=duration(game.turn_time))
    facts: tuple[str, ...] = (clock, capitalised(str(_PACES[game.rolls])))
    if not table.has_started:
        seats = (*_names(players), *[""] * (game.seats - len(players)))
        headings = (
            plain(game.display_title),
            _whose(game, players),
            t("A game for {seats}", seats=game.seats),
        )
        held = _held(game, players)
        return LinkPreview(board_of(game.map_id), headings, seats, (standing, *facts), held=held)
    if game.title:  # a fact names nobody, since the font may lack their letters
        facts = (over if game.is_over else standing, *facts)
    return LinkPreview(
        table.state, (plain(game.display_title), standing, over), tuple(table.names), facts
    )


def replay_poster(names: Sequence[str], state: State, game: Game | None) -> LinkPreview:
    fact = t("Replay: round {round}", round=state.round) if state.round else t("Replay: setup")
    headings = (
        plain(game.display_title) if game else "",
        state.board.translated_name,
        t("A game to watch"),
    )
    return LinkPreview(state, headings, tuple(names), (fact,))


def _names(players: Sequence[Player]) -> list[str]:
    return numbered_names([player.name for player in players])


def _host(game: Game, players: Sequence[Player]) -> str:
    return next((each.name for each in players if each.user_id == game.creator_id), "")


def _whose(game: Game, players: Sequence[Player]) -> str:
    host = _host(game, players)
    return t("{host}’s game", host=host) if host else t("A player’s game")


def _invitation(host: str, title: str) -> str:
    if host and title:
        return t("{host} invites you to {title}", host=host, title=title)
    if host:
        return t("{host} invites you to a game of Domination", host=host)
    if title:
        return t("A player invites you to {title}", title=title)
    return t("A player invites you to a game of Domination")


def _held(game: Game, players: Sequence[Player]) -> int:
    return min(holds_in([game])[game.pk], game.seats - len(players))


def _standing(game: Game, players: Sequence[Player]) -> str:
    if game.status == Status.OPEN:
        if not (free := game.seats - len(players) - _held(game, players)):
            return t("Held for those invited")
        return t(
            "{count} of {seats} seats free",
            "{count} of {seats} seats free",
            count=free,
            seats=game.seats,
        )
    if winner := named_winner(game, players):
        name = _names(players)[winner.seat_number]
        if not game.round:
            return who_won(winner, name, False)
        won = _WON_IN_ROUND[winning_side(winner.outcome, winner.stood_in)]
        return won.filled(name=name, round=game.round)
    if game.is_over:
        return t("No winner") if game.started_at else t("Closed", context="a game that never began")
    return round_name(game.round)
