"""Tells what happened since the reader last moved, cut to what fits a phone."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from accounts.text_direction import isolated
from games.drawing.marks import Marks, marks_of
from games.engine.events import Attacked, Event
from games.engine.state import State
from games.models import Actor, Player
from games.narration import Line, Weight
from games.store.log import actions_not_undone
from games.store.narrators import narrator_of
from games.store.table import Table
from languages.formats import listed
from languages.messages import Message, t

_MOST_ACTIONS = 300
_FILLER = ("turn_ended", "combat_began")
_MOST_NAMED = 3
# Translators: the form goes by the number of attackers, who are named.
_SIEGE_FAILED = Message(
    "{attackers} attacked your castle and lost.", "{attackers} attacked your castle and lost."
)
# Translators: the form goes by the number of attackers, who are named.
_TOOK_YOURS = Message(
    "{attackers} took {islands} from you.", "{attackers} took {islands} from you."
)
# Translators: the form goes by the number of attackers, who are named.
_ATTACK_FAILED = Message(
    "{attackers} attacked {islands} and lost.", "{attackers} attacked {islands} and lost."
)


class Story(NamedTuple):
    lines: list[Line]
    is_cut: bool
    events: Sequence[Event] = ()  # all that it was made from
    unheard: Sequence[Event] = ()  # those after any turn that the reader was called to and missed


def story_for(table: Table, player: Player, most: int = 20) -> Story:
    narrator = narrator_of(table, player.user_id)
    lines: list[Line] = []
    entries = _since_last_move(table, player)
    for events, actor, seat in entries:
        # A turn that was ended for the reader is news to them.
        if seat != player.seat or actor == Actor.PLAYER:
            events = [event for event in events if event["kind"] not in _FILLER]
        lines += narrator.lines(events, actor)
    by_worth = sorted(range(len(lines)), key=lambda place: (lines[place].weight, place))
    kept = [lines[place] for place in sorted(by_worth[-most:])]
    if all(line.weight for line in kept):  # Then none stands out.
        kept = [line._replace(weight=Weight.NONE) for line in kept]
    happened = [event for events, _, _ in entries for event in events]
    unheard: list[Event] = []
    for events, actor, seat in entries:
        is_missed = seat == player.seat and actor in (Actor.CLOCK, Actor.STAND_IN)
        is_in_turn = any(event["kind"] != "traded" for event in events)
        unheard = [] if is_missed and is_in_turn else unheard + events
    return Story(kept, len(kept) < len(lines), happened, unheard)


def _since_last_move(table: Table, player: Player) -> list[tuple[list[Event], str, int]]:
    """Returns each action's events, actor and seat."""
    since = actions_not_undone(table.game).filter(seq__gt=table.story_start(player))
    return list(since.reverse().values_list("events", "actor", "seat")[:_MOST_ACTIONS])[::-1]


class BoardPicture(NamedTuple):
    """The board to draw, and the words that stand for it when pictures are off."""

    state: State
    marks: Marks
    changed: str


def lead_and_view(table: Table, player: Player, story: Story) -> tuple[str, BoardPicture]:
    assert player.seat is not None
    marks = marks_of(story.events)
    # At this size, voyages would bury the map.
    marks.arrows = [arrow for arrow in marks.arrows if arrow.kind != "sailed"]
    changed = [island for island, mark in marks.islands.items() if mark == "changed"]
    view = BoardPicture(table.state, marks, _islands(table.state, changed))
    return next(leads(story.unheard, table.state, table.names, player.seat), ""), view


def leads(
    events: Sequence[Event], state: State, names: Sequence[str], reader: int
) -> Iterator[str]:
    """Yields sentences that could open the notice, the most important first."""
    battles = [each for each in events if each["kind"] == "attacked" and each["seat"] != reader]
    suffered = [each for each in battles if each["defender"] == reader]
    sieges = [each for each in suffered if each["against"] == "castle"]
    if sieges and sieges[-1]["won"]:
        yield t("{name} took your castle.", name=names[sieges[-1]["seat"]])
    if sieges:
        yield _SIEGE_FAILED.filled(**_attackers(sieges, names))
    if taken := [each for each in suffered if each["won"]]:
        yield _TOOK_YOURS.filled(islands=_targets(taken, state), **_attackers(taken, names))
    for event in reversed(events):
        if event["kind"] == "eliminated" and event["seat"] != reader:
            loser = names[event["seat"]]
            if event["by"] == reader:
                yield t("You took {loser}’s castle.", loser=loser)
            else:
                yield t("{name} took {loser}’s castle.", name=names[event["by"]], loser=loser)
        elif event["kind"] == "resigned" and event["seat"] != reader:
            yield t("{name} is out of the game.", name=names[event["seat"]])
    if suffered:
        islands = _targets(suffered, state)
        yield _ATTACK_FAILED.filled(islands=islands, **_attackers(suffered, names))
    if won := [each for each in battles if each["won"]]:
        yield t(
            "{attacker} took {island} from {defender}.",
            attacker=names[won[-1]["seat"]],
            island=_targets(won[-1:], state),
            defender=names[won[-1]["defender"]],
        )
    paid = [each for each in events if each["kind"] == "paid" and each["seat"] == reader]
    if cards := sum(each["count"] for each in paid):
        payers = [each["island"] for each in paid]
        # Translators: the form goes by the number of islands. `cards` is as in "3 cards".
        yield t(
            "{islands} paid you {cards}.",
            "{islands} paid you {cards}.",
            islands=_islands(state, payers),
            cards=t("{count} card", "{count} cards", count=cards),
            count=len(set(payers)),
        )


def _attackers(battles: Sequence[Attacked], names: Sequence[str]) -> dict[str, object]:
    attackers = [names[seat] for seat in dict.fromkeys(each["seat"] for each in battles)]
    return {"attackers": attackers, "count": len(attackers)}


def _targets(battles: Sequence[Attacked], state: State) -> str:
    return _islands(state, [each["target"] for each in battles])


def _islands(state: State, islands: Sequence[str]) -> str:
    names = [isolated(state.board.islands[island].name) for island in dict.fromkeys(islands)]
    if len(names) > _MOST_NAMED + 1:
        others = len(names) - _MOST_NAMED
        # Translators: it ends a list of islands' names.
        names[_MOST_NAMED:] = [t("{count} other island", "{count} other islands", count=others)]
    return listed(names)
