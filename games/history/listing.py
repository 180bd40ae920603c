"""Reads started games for the history's lists."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from accounts.models import User
from games.engine.state import Holding
from games.engine.terms import round_name
from games.lobby.lists import GameInList, holdings_at_a_glance
from games.models import Cause, Game, Player
from games.play.result_text import winners_badge
from games.store.narrators import is_unplayed
from games.store.table import numbered_names
from languages.messages import Message

_GAME_FIELDS = (
    *("title", "status", "ended_at", "is_public", "map", "map_key", "rated", "seats", "round"),
    *("winner", "ending", "cause", "unrated_because", "house_rules", "audience"),
    *("played_on_from", "played_on_record", "slot"),
)


_ENDED_IN_ROUND: dict[str, Message] = {
    # Translators: these head a finished game in a list, and say how and when it ended.
    Cause.ELIMINATION: Message("Elimination in round {round}"),
    Cause.RESIGNATION: Message("Resignation in round {round}"),
    Cause.FORFEIT: Message("Forfeit in round {round}"),
    Cause.ACCOUNT_CLOSED: Message("Account closed in round {round}"),
    Cause.WITHDRAWAL: Message("Withdrawal in round {round}"),
    Cause.CONQUEST: Message("Conquest in round {round}"),
    Cause.ROUND_LIMIT: Message("Round limit in round {round}"),
    Cause.ABANDONED: Message("Abandoned in round {round}"),
    Cause.CALLED_OFF: Message("Called off in round {round}"),
    Cause.STAFF: Message("Ended by staff in round {round}"),
    Cause.TIME_UP: Message("Out of time in round {round}"),
}


class ListedSeat(NamedTuple):
    seat: int
    name: str
    place: int | None
    user_id: int | None
    has_profile: bool
    outcome: str = ""
    out_because: str = ""
    stood_in: bool = False
    left_out: bool = False

    @property
    def winners_badge(self) -> str:
        return winners_badge(self.outcome, self.stood_in)


@dataclass
class ListedGame(GameInList):
    seats: list[ListedSeat]
    holdings: Mapping[str, Holding]  # only the holder and the castle

    @property
    def is_unplayed(self) -> bool:
        return is_unplayed(self.seats)

    @property
    def how_and_when_it_ended(self) -> str:
        game = self.game
        if game.round and game.cause in _ENDED_IN_ROUND:
            return _ENDED_IN_ROUND[game.cause].filled(round=game.round)
        return " · ".join(filter(None, [game.how_it_ended, round_name(game.round)]))

    @property
    def by_place(self) -> list[ListedSeat]:
        return sorted(self.seats, key=lambda seat: seat.place or 0)


def listed_games(game_ids: list[str], pictures: bool = True) -> list[ListedGame]:
    """Reads started games in the order given, in three queries however many they are."""
    games, seats = Game.objects.only(*_GAME_FIELDS).in_bulk(game_ids), _seats_of(game_ids)
    holdings = holdings_at_a_glance(game_ids) if pictures else {}
    return [ListedGame(games[pk], seats[pk], holdings.get(pk, {})) for pk in game_ids]


def _seats_of(game_ids: list[str]) -> dict[str, list[ListedSeat]]:
    """Reads the seats as plain values.

    Building a Player and a User for each costs more than the query.
    """
    rows = Player.objects.filter(game__in=game_ids).order_by("seat")
    seats: dict[str, list[ListedSeat]] = defaultdict(list)
    for game, place, bot, user_id, name, is_guest, deleted_at, named, *result in rows.values_list(
        *("game", "place", "bot", "user", "user__username", "user__is_guest", "user__deleted_at"),
        *("user__is_named", "outcome", "out_because", "stood_in", "left_out"),
        "user__companion_name",
    ):
        if companion := result.pop():
            name = companion
        elif bot:
            name = Player(bot=bot).name
        elif (is_guest and not named) or deleted_at:
            name = User(is_guest=is_guest, deleted_at=deleted_at).display_name
        has_profile = not (bot or is_guest or companion or deleted_at)
        seats[game].append(ListedSeat(len(seats[game]), name, place, user_id, has_profile, *result))
    for table in seats.values():
        names = numbered_names([seat.name for seat in table])
        table[:] = [seat._replace(name=name) for seat, name in zip(table, names, strict=True)]
    return seats
