"""What the game page reads beside the Table itself."""

from typing import NamedTuple, Self

from django.db.models import BooleanField, Count, Q, QuerySet
from django.db.models.expressions import RawSQL

from games.engine.cards import covers
from games.engine.events import Event
from games.engine.state import State
from games.models import Action, Game, Message, Offer, Player
from games.store.access import without_blocked
from games.store.log import actions_not_undone, position_at
from games.store.raw_sql import fetch, parse_all
from games.store.table import Table


class LogEntry(NamedTuple):
    """The fields of a log entry that narration needs."""

    seq: int
    round: int
    seat: int
    actor: str
    events: list[Event]
    undoes: int | None

    @classmethod
    def of(cls, action: Action) -> Self:
        return cls(*(getattr(action, field) for field in cls._fields))


def log_entries(game: Game, after: int, upto: int) -> list[LogEntry]:
    # Every game page asks. As text, because the events are quicker to parse in one go.
    statement = """
        SELECT seq, round, seat, actor, CAST(events AS text), undoes FROM games_action
        WHERE game_id = %s AND seq > %s AND seq <= %s ORDER BY seq
    """
    rows = fetch(statement, [game.pk, after, upto])
    events = parse_all(row[4] for row in rows)
    return [
        LogEntry._make((*row[:4], each, row[5])) for row, each in zip(rows, events, strict=True)
    ]


def moves_between(game: Game, after: int, upto: int) -> list[tuple[int, int, int]]:
    """For each seat that moved: the seat, its battles, and its other moves."""
    battle = Q(request__do="attack")
    rows = actions_not_undone(game).filter(seq__gt=after, seq__lte=upto).order_by("seat")
    counts = rows.values("seat").annotate(battles=Count("pk", filter=battle), moves=Count("pk"))
    return [(row["seat"], row["battles"], row["moves"] - row["battles"]) for row in counts]


def open_offers(game: Game, reader: Player | None = None) -> list[Offer]:
    if not game.open_offers:
        return []
    offers = game.offers.filter(status=Offer.Status.OPEN).order_by("pk")
    return list(without_blocked(offers, reader.user_id) if reader else offers)


def chat_open_to(player: Player) -> QuerySet[Message]:
    """The messages that the player may read. After a handover, only those written since."""
    return Message.objects.filter(game=player.game_id, pk__gt=player.chat_after)


def offer_to(game: Game, reader: Player, offer_id: int) -> Offer | None:
    """The offer with this id, open or not, if it was made to the reader."""
    offers = game.offers.filter(Q(to_seat=None) | Q(to_seat=reader.seat), pk=offer_id)
    return offers.exclude(seat=reader.seat_number).first()


def chat_for(player: Player) -> QuerySet[Message]:
    """The player's chat, newest first, without messages from anyone whom they have blocked."""
    # As SQL: every game page asks, and the ORM takes four times as long to build this.
    is_heard = """NOT EXISTS (
        SELECT 1 FROM games_block WHERE blocker_id = %s AND blocked_id IN (
            games_message.former_author_id,
            (SELECT owner_id FROM accounts_user WHERE id = games_message.former_author_id),
            (SELECT COALESCE(owner_id, user_id) FROM games_player, accounts_user
             WHERE games_player.id = games_message.author_id AND accounts_user.id = user_id)
        )
    )"""
    heard = chat_open_to(player).filter(RawSQL(is_heard, [player.keeper_id], BooleanField()))
    return heard.prefetch_related("former_author").order_by("-pk")


def takers(table: Table, offer: Offer) -> list[int]:
    """The seats that could accept the offer as the hands now are."""
    return [] if table.game.is_over else _takers_in(table.state, offer)


def may_yet_be_taken(table: Table, offer: Offer) -> bool:
    """Whether anyone can accept the offer, now or after the mover's possible undos."""
    if takers(table, offer):
        return True
    steps = table.game.undoable
    return bool(steps and _takers_in(position_at(table.game, steps[0][0] - 1), offer))


def _takers_in(state: State, offer: Offer) -> list[int]:
    if not covers(state.hands[offer.seat], offer.give_cards):
        return []
    wanted = offer.get_cards
    return [
        seat for seat in state.seats_in if offer.awaits(seat) and covers(state.hands[seat], wanted)
    ]
