"""Events as a short script of scenes, for theatre.js to play on the board.

A scene says all that is to be shown, so the player knows no rule. It is made of the log's events
alone, which anyone who may see the game may read. docs/developers/game-page.md has the format.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from games.drawing import _captions as words
from games.drawing.islands import island_art
from games.drawing.layout import layout_of
from games.drawing.sea import course
from games.engine._routes import route
from games.engine.events import Attacked, Event
from games.engine.state import Holding, State, without_armies
from games.narration import Narrator

LONGEST_MS = 10_000  # of a script
_MOST_ISLANDS = 24  # that one scene redraws
_MOST_CARDS = 8  # that fly in one scene
_MS = {"roll": 1100, "put": 420, "sail": 620, "say": 1200}
_MS |= {"battle": 2600, "fall": 2200, "win": 2600}
_LEAST_MS_TO_READ = 1000
_MS_FOR_LOSSES = 1800
_MS_A_LANE = 150  # after the first
_RUNS = dict.fromkeys(("rolled", "paid", "picked"), "income")
_RUNS |= dict.fromkeys(("built", "upgraded", "sailed"), "work")
_UNSEEN = ("turn_began", "combat_began", "bank_traded")

# A script that is too long loses its lowest ranks first.
_CHORE, _INCOME, _GAIN, _BATTLE, _READERS_BATTLE, _FALL, _END = range(7)


class Step(NamedTuple):
    seq: int
    events: Sequence[Event]
    before: State
    is_own: bool = False  # the reader made it by hand, so it needs no caption


class Scene(NamedTuple):
    shown: dict[str, Any]
    before: State
    changes: Sequence[str] = ()  # the islands that look different afterwards
    meanwhile: Holding | None = None  # on the first of those, while its boat is out


class _Cue(NamedTuple):
    event: Event
    step: Step


def script(steps: Sequence[Step], narrator: Narrator) -> list[Scene]:
    cues = [
        _Cue(event, step) for step in steps for event in step.events if event["kind"] not in _UNSEEN
    ]
    scenes: list[Scene] = []
    for (kind, _), group in groupby(cues, _run_of):
        run = list(group)
        teller = narrator.at(run[0].step.seq)
        if kind == "income":
            scenes.append(_income(run, teller))
        elif kind == "work":
            scenes += _work(run, teller)
        else:
            scenes += [scene for cue in run for scene in _single(cue, narrator.at(cue.step.seq))]
    return _cut_short(scenes, narrator)


def script_markup(scenes: Sequence[Scene], **facts: int) -> str:
    """Each scene comes with its islands as they were before it."""
    if not scenes and not facts:
        return ""
    art = "".join(f"<g>{''.join(_islands_before(scene))}</g>" for scene in scenes)
    text = json.dumps(
        {**facts, "scenes": [scene.shown for scene in scenes]},
        ensure_ascii=False,
        separators=(",", ":"),
    )
    quoted = escape(text, quote=False).replace("'", "&#39;")
    return f"<template data-script='{quoted}'><svg>{art}</svg></template>"


def _run_of(cue: _Cue) -> tuple[str | None, bool]:
    return _RUNS.get(cue.event["kind"]), cue.step.is_own


def _islands_before(scene: Scene) -> Iterator[str]:
    spots = layout_of(scene.before.board).spots
    for island in scene.changes[:_MOST_ISLANDS]:
        yield island_art(spots[island], scene.before.islands.get(island))
    if scene.meanwhile:
        yield island_art(spots[scene.changes[0]], scene.meanwhile)


def _cut_short(scenes: list[Scene], narrator: Narrator) -> list[Scene]:
    """Islands that the reader lost in battles that don't fit share one caption."""
    dropped = _least_needed(scenes, LONGEST_MS)
    if any(_is_a_loss(scenes[index]) for index in dropped):
        dropped = _least_needed(scenes, LONGEST_MS - _MS_FOR_LOSSES)
    kept = {index: scene for index, scene in enumerate(scenes) if index not in dropped}
    if losses := [index for index in sorted(dropped) if _is_a_loss(scenes[index])]:
        islands = list(dict.fromkeys(scenes[index].changes[1] for index in losses))
        last = scenes[losses[-1]].shown
        shown = {"do": "say", "seq": last["seq"], "seat": last["seat"], "rank": _FALL}
        shown |= {"ms": _MS_FOR_LOSSES, "say": words.losses(islands, narrator)}
        kept[losses[-1]] = Scene(shown, scenes[losses[0]].before, islands)
    return [kept[index] for index in sorted(kept)]


def _least_needed(scenes: list[Scene], most_ms: int) -> set[int]:
    excess, dropped = sum(scene.shown["ms"] for scene in scenes) - most_ms, set()
    for index in sorted(range(len(scenes)), key=lambda index: scenes[index].shown["rank"]):
        if excess > 0:
            excess -= scenes[index].shown["ms"]
            dropped.add(index)
    return dropped


def _is_a_loss(scene: Scene) -> bool:
    """Of an island of the reader's, other than their castle."""
    shown = scene.shown
    return shown["do"] == "battle" and shown.get("tone") == "bad" and len(scene.changes) == 2


def _scene(do: str, cue: _Cue, rank: int, changes: Sequence[str] = (), **details: object) -> Scene:
    shown = {"do": do, "seq": cue.step.seq, "seat": cue.event["seat"], "rank": rank, "ms": _MS[do]}
    details["own"] = cue.step.is_own
    shown |= {name: value for name, value in details.items() if value}
    return Scene(shown, cue.step.before, changes)


def _at(cue: _Cue, island: str) -> tuple[int, int]:
    spot = layout_of(cue.step.before.board).spots[island]
    return spot.x, spot.y


def _income(run: Sequence[_Cue], narrator: Narrator) -> Scene:
    events, reader = [cue.event for cue in run], narrator.reader
    dice = [event["die"] for event in events if event["kind"] == "rolled"]
    cards: list[dict[str, Any]] = []
    for event in events:
        card: dict[str, Any] = {"seat": event["seat"]}
        if event["kind"] == "paid":
            card |= {"art": event["resource"], "at": _at(run[0], event["island"])}
            cards += [card] * event["count"]
        elif event["kind"] == "picked":
            cards.append(card | {"art": event["resource"]})
        elif event["kind"] == "rolled" and event["card"]:
            cards.append(card | {"art": event["card"]})
    cards.sort(key=lambda card: card["seat"] != reader)
    pays_reader = bool(cards) and cards[0]["seat"] == reader and not run[0].step.is_own
    return _scene(
        "roll",
        _Cue(events[0], run[-1].step),
        _GAIN if pays_reader else _INCOME,
        say="" if run[0].step.is_own else words.income(events, narrator),
        dice=dice,
        cards=cards[:_MOST_CARDS],
    )


def _work(run: Sequence[_Cue], narrator: Narrator) -> Iterator[Scene]:
    """Each piece has a scene, and all of them one caption. The reader's own need none."""
    is_own = run[0].step.is_own
    say = "" if is_own else words.work([cue.event for cue in run], narrator)
    ms = _LEAST_MS_TO_READ if say and len(run) == 1 else 0
    for cue in run:
        event, state = cue.event, cue.step.before
        if event["kind"] == "sailed":
            ends = event["source"], event["target"]
            way = route(state, event["seat"], *ends) or ends
            yield _scene(
                "sail",
                cue,
                _GAIN if event["claimed"] and not is_own else _CHORE,
                ends,
                say=say,
                ms=max(ms, _MS["sail"] + _MS_A_LANE * min(len(way) - 2, 4)),
                at=_at(cue, event["target"]),
                way=course(state.board, pairwise(way)),
                aboard=[f"army{level}" for level in event["armies"][-3:]],
            )
        elif event["kind"] in ("built", "upgraded"):
            art = f"army{event['level']}" if event["kind"] == "upgraded" else event["piece"]
            yield _scene(
                "put",
                cue,
                _CHORE if is_own or art == "boat" else _GAIN,
                [event["island"]],
                say=say,
                ms=ms,
                at=_at(cue, event["island"]),
                art="army0" if art == "army" else art,
            )


def _single(cue: _Cue, narrator: Narrator) -> Iterator[Scene]:
    event, state = cue.event, cue.step.before
    seat, is_reader = event["seat"], event["seat"] == narrator.reader
    match event["kind"]:
        case "castle_placed":
            island = event["island"]
            say = "" if cue.step.is_own else narrator.sentences([event])[0]
            ms = _LEAST_MS_TO_READ if say else 0
            yield _scene(
                "put", cue, _GAIN, [island], say=say, ms=ms, at=_at(cue, island), art="castle"
            )
        case "traded" if not cue.step.is_own:
            rank = _GAIN if narrator.reader in (seat, event["partner"]) else _CHORE
            yield _scene("say", cue, rank, say=narrator.sentences([event])[0])
        case "attacked":
            yield _battle(cue, event, narrator)
        case "eliminated" | "resigned":
            held = sorted(state.held_by(seat), key=lambda each: not state.islands[each].castle)
            title, tone = narrator.exit(seat).rstrip("."), ""
            if event["kind"] == "eliminated":
                title = f"{words.whose(narrator, seat)} castle has fallen"
                tone = "good" if event["by"] == narrator.reader else ""
            yield _scene(
                "fall",
                cue,
                _FALL,
                held,
                title=title,
                say=f"{words.who(narrator, seat)} {'are' if is_reader else 'is'} out of the game.",
                tone="bad" if is_reader else tone,
                at=held and _at(cue, held[0]),
            )
        case "game_won":
            has_won = is_reader and not narrator.winning_side
            yield _scene(
                "win",
                cue,
                _END,
                title="Victory" if has_won else "The game is over",
                say=narrator.sentences([event])[0],
                tone="good" if has_won else "",
            )


def _battle(cue: _Cue, battle: Attacked, narrator: Narrator) -> Scene:
    source, target = battle["source"], battle["target"]
    seats = battle["seat"], battle["defender"]
    bonuses, arms = (battle["army"], battle["bonus"]), ("army", battle["against"])
    sides: list[Mapping[str, Any]] = [
        {
            "seat": seat,
            "name": words.who(narrator, seat),
            "die": die,
            "adds": f"{words.signed(bonus) or '+0'} {arm}",
            "total": str(die + bonus).replace("-", "−"),
        }
        for seat, die, bonus, arm in zip(seats, battle["dice"], bonuses, arms, strict=False)
    ]
    note = "" if sides else "Only boats were there."
    if sides and battle["won"] and sides[0]["total"] == sides[1]["total"]:
        note = "A tie goes to the attacker."
    elif not battle["won"] and battle["seat"] == narrator.reader:
        note = "The army is lost."
    title, tone = words.verdict(battle, narrator)
    is_taken = battle["won"] and battle["against"] != "castle"  # a castle falls in the next scene
    scene = _scene(
        "battle",
        cue,
        _READERS_BATTLE if narrator.reader in seats or battle["against"] == "castle" else _BATTLE,
        [source, target] if is_taken else [source],
        say=words.assault(battle, narrator),
        title=title,
        tone=tone,
        note=note,
        sides=sides,
        won=battle["won"],
        at=_at(cue, target),
        way=course(cue.step.before.board, [(source, target)]),
        aboard=[f"army{battle['army']}"],
    )
    if battle["won"]:
        return scene
    # The boat that comes back must not be seen at home before the dice fall.
    home = cue.step.before.islands[source]
    staying = without_armies(home.armies, (battle["army"],)) or ()
    return scene._replace(meanwhile=home.with_fleet(home.boats - 1, staying))
