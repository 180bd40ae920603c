"""Lists of games, each in a fixed number of queries that start from the reader's own rows."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import accumulate
from typing import NamedTuple

from django.db import connection
from django.db.models import CharField, QuerySet, Value, Window
from django.db.models.functions import Cast, Coalesce, NullIf, RowNumber
from django.utils import timezone

from accounts.models import User
from games.engine.board import Board
from games.engine.cards import covers
from games.engine.rules import STANDARD_RULES, house_rules_to_json
from games.engine.state import Holding
from games.lobby.game_settings import mark_of
from games.models import Game, Invitation, Offer, Piece, Player, Status, Vacation
from games.play.clocks.vacation_queries import holding_up
from games.play.game_names import name_of
from games.play.result_text import place_so_far
from games.store import raw_sql
from games.store.access import (
    audiences_of,
    bars_rematch,
    blocked_either_way_ids,
    hosted_by,
    without_blocked,
)
from games.store.held_seats import addressed_to, holders_in, to_answer, with_a_seat_for
from games.store.seats import handover_under_way
from games.store.table import read_players
from games.store.unreadable import board_for_lists

_ENDED_LATELY = timedelta(days=7)
_MOST_ENDED = 6
_MOST_TO_WATCH = 6
_WATCHED_FROM = 500  # more games than one host can be in
_MOST_INVITATIONS = 50
_SEATS_TO_RECALL = 30
_MOST_PICTURED = 16_000  # islands and lanes in one list: hundreds of games on ordinary maps

# Decoding these would be a good part of a list's cost, and no list shows them.
_UNLISTED_OF_GAME = ("opening", "played_on_record", "undoable")

# A user and their companions. It takes the user's id twice.
_KEPT_USERS = "SELECT id FROM accounts_user WHERE id = %s OR owner_id = %s"

MOST_OF_ONE = 3


@dataclass
class GameInList:
    game: Game

    @property
    def board(self) -> Board:
        return board_for_lists(self.game.map_id)

    @property
    def name(self) -> str:
        return name_of(self.game)


@dataclass
class Listing(GameInList):
    players: list[Player]
    holdings: Mapping[str, Holding]
    me: Player | None
    kept: Sequence[Player] = ()  # the reader's seat and their companions'
    offers: int = 0  # that await the reader's answer
    inviter: User | None = None
    vacation: Vacation | None = None  # of the player to move
    has_rematch: bool = True
    is_pictured: bool = True
    held_seats: int = 0
    held_for: Sequence[User] = ()  # those whom the reader may know of
    needs_name: bool = False  # as another game in the list has the same players
    is_hosted_for_others: bool = False  # by the reader

    @property
    def my_place(self) -> str:
        """Gives the reader's place if they are out of a game that goes on, or else ""."""
        is_out = self.mover and not any(each.is_in for each in self.kept)
        return place_so_far(self.players, self.me) if self.me and is_out else ""

    @property
    def unread(self) -> int:
        """The reader's new messages, with those sent privately to their companions."""
        theirs = sum(each.unread_private for each in self.kept if each is not self.me)
        return theirs + (self.me.unread_chat if self.me else 0)

    @property
    def free_seats(self) -> int:
        return self.game.seats - len(self.players) - self.held_seats

    @property
    def terms_mark(self) -> str:
        return mark_of(self.game)

    @property
    def mover(self) -> Player | None:
        running = self.game.status == Status.RUNNING
        return self.players[self.game.seat or 0] if running else None

    @property
    def is_my_move(self) -> bool:
        game = self.game
        return self.mover in self.kept and not (game.autopilot or game.is_paused)

    @property
    def awaits_me(self) -> bool:
        """Nobody waits for a game that has no clock and is all on the reader's device."""
        return self.is_my_move and (self.game.has_clock or len(self.kept) < len(self.players))

    @property
    def proposals(self) -> list[tuple[str, bool]]:
        """Lists what is proposed, each with whether it awaits the reader's answer."""
        me = self.me
        if me and self.game.status == Status.OPEN and (terms := self.game.proposed_settings):
            return [("settings", me.pk not in terms["agreed"])]
        if not (me and me.is_in and self.mover):
            return []
        found = [
            (what, not getattr(me, wish))
            for wish, what in (("wants_pause", "pause"), ("wants_call_off", "call_off"))
            if any(getattr(player, wish) for player in self.players)
        ]
        if (handover := handover_under_way(self.game, self.players)) and handover.awaited:
            found.append(("handover", me in handover.awaited))
        return found


class MyGames(NamedTuple):
    awaiting: list[Listing]
    invited: list[Listing]
    running: list[Listing]
    gathering: list[Listing]
    ended: list[Listing]
    out: Sequence[Listing] = ()


def my_games(user: User) -> MyGames:
    now = timezone.now()
    games = _current_games(user.pk, ended_after=now - _ENDED_LATELY)
    games.sort(key=lambda game: game.created_at, reverse=True)
    ended = sorted((each for each in games if each.is_over), key=lambda game: game.ended_at or now)
    live = [game for game in games if not game.is_over]
    mine = listings([*live, *ended[::-1][:_MOST_ENDED]], user.pk)
    running = [each for each in mine if each.game.status == Status.RUNNING]
    _count_offers(running, user)
    away = holding_up(each.mover for each in running if each.mover)
    shunned = blocked_either_way_ids(user.pk) if ended else set()  # for the rematches
    for each in mine:
        each.is_hosted_for_others = not each.kept
        each.vacation = away.get(each.game.pk)
        each.has_rematch = not bars_rematch(each.players, user.pk, shunned)
    running.sort(
        key=lambda each: (each.game.is_paused, not each.game.has_clock, each.game.deadline or now)
    )
    waiting = [each for each in running if not (each.awaits_me or each.my_place)]
    return MyGames(
        awaiting=[each for each in running if each.awaits_me],
        invited=_invitations(user),
        running=sorted(waiting, key=_has_nothing_new),
        gathering=[each for each in mine if each.game.status == Status.OPEN],
        ended=[each for each in mine if each.game.is_over],
        out=[each for each in running if each.my_place],
    )


def _current_games(user_id: int, ended_after: datetime) -> list[Game]:
    """The games that the user plays or hosts, but not those that ended earlier or never started."""
    current = "(ended_at IS NULL OR started_at IS NOT NULL AND ended_at > %s)"
    since = connection.ops.adapt_datetimefield_value(ended_after)
    seated = f"SELECT game_id FROM games_player WHERE user_id IN ({_KEPT_USERS})"
    games = _read_games(f"{current} AND id IN ({seated})", [since, user_id, user_id])
    if audiences_of(user_id):  # without any, `hosted_by` has no SQL to give
        hosted, values = hosted_by(user_id).values("pk").query.sql_with_params()
        games += _read_games(f"{current} AND id IN ({hosted})", [since, *values])
    return games


def _read_games(where: str, values: Sequence[object]) -> list[Game]:
    # The ORM takes three times as long, since a game has so many fields.
    statement = f"SELECT {raw_sql.columns(Game, _UNLISTED_OF_GAME)} FROM games_game WHERE {where}"
    rows = raw_sql.fetch(statement, values)
    return [raw_sql.instance(Game, row, _UNLISTED_OF_GAME) for row in rows]


def awaited_game_ids(user_id: int) -> list[str]:
    """Lists the games that await the user's move, most urgent first. Every page asks this."""
    rows = raw_sql.fetch(
        f"""
        SELECT game.id FROM games_player player JOIN games_game game ON game.id = player.game_id
        WHERE player.user_id IN ({_KEPT_USERS}) AND player.place IS NULL AND game.status = %s
          AND game.seat = player.seat AND game.autopilot = '' AND game.paused_until IS NULL
          AND (game.has_clock OR EXISTS (
            SELECT 1 FROM games_player other
            WHERE other.game_id = game.id AND other.user_id NOT IN ({_KEPT_USERS})
          ))
        ORDER BY game.deadline NULLS LAST
        """,
        [user_id, user_id, Status.RUNNING.value, user_id, user_id],
    )
    return [game_id for (game_id,) in rows]


def count_awaited(user_id: int, but_in: str | None = None) -> int:
    return sum(game_id != but_in for game_id in awaited_game_ids(user_id))


def open_games(user_id: int | None) -> QuerySet[Game]:
    games = Game.objects.filter(status=Status.OPEN, is_public=True).order_by("-created_at")
    return joinable_games(games, user_id)


def joinable_games(games: QuerySet[Game], user_id: int | None) -> QuerySet[Game]:
    if user_id is not None:
        games = games.exclude(lost_seats__user=user_id)
    games, shunned = with_a_seat_for(games, user_id), blocked_either_way_ids(user_id)
    return games.exclude(players__user__in=shunned) if shunned else games


def games_to_watch() -> list[Game]:
    """Picks public games to watch.

    They go by deadline, which has an index and favours the fast games, where something will happen.
    """
    ticking = Game.objects.filter(is_public=True, deadline__isnull=False)
    soonest = Game.objects.filter(pk__in=ticking.order_by("deadline")[:_WATCHED_FROM])
    ids = few_of_each_host(soonest, "deadline").values_list("pk", flat=True)
    return games_by_id(list(ids[:_MOST_TO_WATCH]))


def few_of_each_host(games: QuerySet[Game], order: str) -> QuerySet[Game]:
    ranked = games.alias(rank=rank_among_own("creator", order, "pk"))
    return ranked.filter(rank__lte=MOST_OF_ONE).order_by(order, "pk")


def games_by_id(ids: Sequence[str]) -> list[Game]:
    """In that order. A ranked query is far quicker to build for ids than for whole games."""
    games = _read_games(f"id IN ({raw_sql.marks_for(ids)})", ids) if ids else []
    return sorted(games, key=lambda game: ids.index(game.pk))


def listings(games: Iterable[Game], user_id: int | None) -> list[Listing]:
    games = list(games)
    if not games:  # a query costs time to build, even if it is never sent
        return []
    players, by_id = read_players(games), {game.pk: game for game in games}
    mine = {each.game_id: each for row in players.values() for each in row if _is(each, user_id)}
    pictured = _pictured(games)
    holdings = holdings_at_a_glance([pk for pk in pictured if by_id[pk].started_at])
    holders = holders_in(games)
    company = {pk: frozenset(each.name for each in players[pk]) for pk in by_id}
    alike = Counter(company[pk] for pk, game in by_id.items() if game.started_at)
    return [
        Listing(
            game,
            players[pk],
            holdings.get(pk, {}),
            mine.get(pk),
            [each for each in players[pk] if user_id and each.keeper_id == user_id],
            is_pictured=pk in pictured,
            held_seats=min(len(holders[pk]), game.seats - len(players[pk])),
            held_for=[each for each in holders[pk] if each and (game.audience or pk in mine)],
            needs_name=bool(game.started_at) and alike[company[pk]] > 1,
        )
        for pk, game in by_id.items()
    ]


def recent_opponents(user: User) -> list[str]:
    games = list(user.seats.order_by("-pk").values_list("game", flat=True)[:_SEATS_TO_RECALL])
    people = User.objects.filter(seats__game__in=games, is_active=True, is_guest=False, owner=None)
    people = people.exclude(pk__in={user.pk, *blocked_either_way_ids(user.pk)})
    return sorted(set(people.values_list("username", flat=True)))


def untouched_bot_game(user: User, level: str) -> Game | None:
    """Finds a duel with that bot in which the user has yet to move, as a double click leaves."""
    fresh = user.seats.filter(last_move_seq=0, game__status=Status.RUNNING, game__phase="setup")
    duels = Game.objects.filter(pk__in=fresh.values("game"), seats=2, is_public=False)
    house_rules = house_rules_to_json(STANDARD_RULES)
    return duels.filter(players__bot=level, house_rules=house_rules).first()


def _pictured(games: list[Game]) -> set[str]:
    boards = (board_for_lists(game.map_id) for game in games)
    drawn = accumulate(len(board.islands) + len(board.lanes) for board in boards)
    return {game.pk for game, total in zip(games, drawn, strict=True) if total <= _MOST_PICTURED}


def _is(player: Player, user_id: int | None) -> bool:
    return user_id is not None and player.user_id == user_id


def _has_nothing_new(listing: Listing) -> bool:
    is_asked = listing.offers or any(awaits_me for _, awaits_me in listing.proposals)
    return not (is_asked or listing.unread)


def _count_offers(running: list[Listing], user: User) -> None:
    seats = {each.game.pk: each.kept for each in running if each.game.open_offers}
    if not seats:
        return
    offers = Offer.objects.filter(game__in=seats, status=Offer.Status.OPEN)
    counts = Counter(
        offer.game_id
        for offer in without_blocked(offers, user.pk)
        if any(
            offer.awaits(each.seat) and covers(each.hand, offer.get_cards)
            for each in seats[offer.game_id]
        )
    )
    for listing in running:
        listing.offers = counts[listing.game.pk]


def _invitations(user: User) -> list[Listing]:
    # Most readers have none, and this asks at a fifth of the cost.
    if not Invitation.objects.filter(addressed_to(user.pk), declined=False).exists():
        return []
    shunned = blocked_either_way_ids(user.pk)
    pending = Invitation.objects.filter(
        to_answer(user.pk), declined=False, game__status=Status.OPEN
    ).exclude(game__lost_seats__user=user)
    pending = pending.exclude(inviter__in=shunned).exclude(game__players__user__in=shunned)
    latest = pending.select_related("game", "inviter").order_by("-pk")[:_MOST_INVITATIONS]
    # Someone may be asked at two of their addresses.
    invitations = list({each.game_id: each for each in latest}.values())
    found = listings([each.game for each in invitations], user.pk)
    for listing, invitation in zip(found, invitations, strict=True):
        listing.inviter = invitation.inviter
    return [listing for listing in found if listing.me is None]


def rank_among_own(person: str, *order: str) -> Window:
    """Numbers from 1 the rows with the same user in that field. A network's guests count as one."""
    who = Coalesce(NullIf(f"{person}__network", Value("")), Cast(person, CharField()))
    return Window(RowNumber(), partition_by=who, order_by=order)


def holdings_at_a_glance(game_ids: Sequence[str]) -> Mapping[str, Mapping[str, Holding]]:
    """Reads who holds each island and where the castles are, for many games in one query."""
    statement = f"""
        SELECT game_id, island.key, holder, castle.id IS NOT NULL FROM games_island island
        LEFT JOIN games_piece castle ON castle.island_id = island.id AND castle.kind = %s
        WHERE holder IS NOT NULL AND game_id IN ({raw_sql.marks_for(game_ids)})
    """
    rows = raw_sql.fetch(statement, [Piece.Kind.CASTLE.value, *game_ids]) if game_ids else ()
    games: dict[str, dict[str, Holding]] = defaultdict(dict)
    for game, island, seat, has_castle in rows:
        games[game][island] = Holding(seat, castle=bool(has_castle))
    return games


def has_never_played(user_id: int | None) -> bool:
    return user_id is None or not Player.objects.filter(user=user_id, has_acted=True).exists()
