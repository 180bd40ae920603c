"""Tells what happened since the reader last moved, cut to what fits a phone."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine.events import Event
from games.models import Actor, Player
from games.narration import Line, Weight
from games.store.log import standing_actions
from games.store.narrators import narrator_of
from games.store.table import Table

_MOST_ACTIONS = 300
_FILLER = ("turn_ended", "combat_began")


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
    since = standing_actions(table.game).filter(seq__gt=table.story_start(player))
    return list(since.reverse().values_list("events", "actor", "seat")[:_MOST_ACTIONS])[::-1]
