"""What the game page reads beside the Table itself."""

from typing import NamedTuple, Self

from django.db.models import Count, Q, QuerySet

from games.engine.cards import covers
from games.engine.events import Event
from games.engine.state import State
from games.models import Action, Block, Game, Message, Offer, Player
from games.store.access import without_blocked
from games.store.log import actions_not_undone, position_at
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
    rows = Action.objects.filter(game=game, seq__gt=after, seq__lte=upto).order_by("seq")
    return [LogEntry(*row) for row in rows.values_list(*LogEntry._fields)]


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
    blocked = Block.objects.filter(blocker=player.user_id).values("blocked")
    messages = chat_open_to(player).select_related("former_author")
    heard = messages.exclude(author__user__in=blocked).exclude(former_author__in=blocked)
    return heard.order_by("-pk")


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
