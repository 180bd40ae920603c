"""What a picture points out on top of the position."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from games.engine.events import Attacked, Event
from games.narration import Narrator

IslandMark = Literal["selected", "option", "changed", "paid"]


class Arrow(NamedTuple):
    source: str
    target: str
    kind: Literal["attack", "sailed", "won", "lost"]  # "attack" is one that could be made
    seat: int
    label: str = ""


class PlannedPieces(NamedTuple):
    """The pieces that a seat plans for one island."""

    seat: int
    arts: tuple[str, ...]


@dataclass
class Marks:
    islands: dict[str, IslandMark] = field(default_factory=dict)
    arrows: list[Arrow] = field(default_factory=list)
    threatened: set[str] = field(default_factory=set)
    planned: dict[str, PlannedPieces] = field(default_factory=dict)
    good_sites: set[str] = field(default_factory=set)  # for a castle
    battle: Attacked | None = None  # the one whose dice are shown


def marks_of(events: Iterable[Event], narrator: Narrator | None = None) -> Marks:
    """Where these events took place. With a narrator, its reader's chief battle has dice."""
    battles: list[Attacked] = []
    marks = Marks()
    arrows: dict[tuple[str, str], Arrow] = {}
    for event in events:
        match event["kind"]:
            case "castle_placed" | "built" | "upgraded":
                marks.islands[event["island"]] = "changed"
            case "paid":
                marks.islands.setdefault(event["island"], "paid")
            case "sailed":
                marks.islands[event["target"]] = "changed"
                way = event["source"], event["target"]
                if way not in arrows or arrows[way].kind == "sailed":  # a battle's arrow stays
                    arrows[way] = Arrow(*way, "sailed", event["seat"])
            case "attacked":
                marks.islands[event["target"]] = "changed"
                way = event["source"], event["target"]
                arrows[way] = Arrow(*way, "won" if event["won"] else "lost", event["seat"])
                battles.append(event)
    marks.arrows = list(arrows.values())
    if narrator and battles:
        reader = narrator.reader
        marks.battle = max(
            reversed(battles),
            key=lambda each: (each["defender"] == reader, each["against"] == "castle"),
        )
    return marks
