"""Says in a sentence or two what happened in a turn, or in one move of it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from accounts.text_direction import isolated
from games.engine.events import Event
from games.engine.terms import all_of, how_many
from games.narration import Narrator
from languages.formats import listed
from languages.messages import t

_MOST_ISLANDS_NAMED = 3


class TurningPoint(NamedTuple):
    step: int  # where the replay shows it
    round: int
    seat: int
    text: str


def what_happened(narrator: Narrator, seat: int, events: Sequence[Event]) -> str:
    """Tells the battles and who went out. Only if there are none does it tell lesser things."""
    told = [*_battles(narrator, seat, events), *_exits(narrator, events)]
    return " ".join(told) or _quiet_turn(narrator, seat, events)


def _battles(narrator: Narrator, seat: int, events: Sequence[Event]) -> Iterator[str]:
    name = narrator.names[seat]
    battles = [each for each in events if each["kind"] == "attacked"]
    won = [each for each in battles if each["won"]]
    for defender in dict.fromkeys(each["defender"] for each in won):
        taken = _islands(narrator, (each["target"] for each in won if each["defender"] == defender))
        yield t(
            "{name} took {islands} from {rival}.",
            name=name,
            islands=taken,
            rival=narrator.names[defender],
        )
    fallen = {each["target"] for each in won}
    if failed := [each["target"] for each in battles if each["target"] not in fallen]:
        # Translators: {armies} is like "an army" or "2 armies".
        yield t(
            "{name} attacked {islands} and lost {armies}.",
            name=name,
            islands=_islands(narrator, failed),
            armies=how_many("army", len(failed)),
        )


def _exits(narrator: Narrator, events: Sequence[Event]) -> Iterator[str]:
    for event in events:
        if event["kind"] == "eliminated":
            yield t("{name} lost the castle and went out.", name=narrator.names[event["seat"]])
        elif event["kind"] in ("resigned", "game_won"):
            yield from narrator.sentences([event])


def _quiet_turn(narrator: Narrator, seat: int, events: Sequence[Event]) -> str:
    name, told = narrator.names[seat], []
    if claimed := [
        each["target"] for each in events if each["kind"] == "sailed" and each["claimed"]
    ]:
        told.append(t("{name} claimed {islands}.", name=name, islands=_islands(narrator, claimed)))
    if built := Counter(each["piece"] for each in events if each["kind"] == "built"):
        told.append(t("{name} built {pieces}.", name=name, pieces=all_of(built.items())))
    if any(each["kind"] == "upgraded" for each in events):
        told.append(t("{name} made an army stronger.", name=name))
    return " ".join(told) or t("{name} built nothing and did not attack.", name=name)


def _islands(narrator: Narrator, ids: Iterable[str]) -> str:
    names = [isolated(narrator.board.islands[each].name) for each in dict.fromkeys(ids)]
    if len(names) <= _MOST_ISLANDS_NAMED:
        return listed(names)
    return t("{count} island", "{count} islands", count=len(names))
