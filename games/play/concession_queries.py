"""Finds the bots that offer to concede, and who has yet to accept."""

from collections.abc import Sequence
from typing import NamedTuple

from games.models import Player
from games.store.table import Table


class Concession(NamedTuple):
    seat: int
    name: str
    is_asked: bool  # False once anyone chose to play on, or while the reader waits for others
    may_accept: bool
    takes_others: bool


def concessions(table: Table, reader: Player | None) -> list[Concession]:
    if not (reader and reader.is_person_playing and table.mover):
        return []
    people = [each for each in table.players if each.is_person_playing]
    others = [each for each in people if each.keeper_id != reader.keeper_id]
    found = []
    for bot in table.players:
        if bot.offers_to_concede and bot.is_in:
            takes_others = not all_accept(others, bot)
            # Whoever had accepted is asked again if the last to hold out has left.
            may_accept = not (answer_of(reader, bot) and takes_others)
            is_asked = may_accept and all(answer_of(each, bot) is not False for each in people)
            seat = bot.seat_number
            found.append(Concession(seat, table.names[seat], is_asked, may_accept, takes_others))
    return found


def all_accept(players: Sequence[Player], bot: Player) -> bool:
    return all(answer_of(each, bot) for each in players if each.is_person_playing)


def answer_of(person: Player, bot: Player) -> bool | None:
    answer: bool | None = person.concession_answers.get(str(bot.seat))
    return answer
