"""Events as a short script of scenes, for playback.js to play on the board.

A scene says all that is to be shown, so the player knows no rule. It is made of the log's events
alone, which anyone who may see the game may read. docs/developers/game-page.md has the format.
"""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from games.drawing import captions
from games.drawing.islands import island_art
from games.drawing.layout import layout_of
from games.drawing.sea import course
from games.engine.events import Attacked, Event
from games.engine.sailing import route
from games.engine.state import Holding, State, without_armies
from games.engine.terms import term
from games.narration import Narrator
from languages.messages import t

LONGEST_MS = 12_000  # of a script
_MOST_ISLANDS = 24  # that one scene redraws
_MOST_CARDS = 8  # that fly in one scene
_MS = {"roll": 1100, "put": 420, "sail": 620, "say": 1200}
_MS |= {"battle": 2600, "fall": 2200, "win": 2600}
_LEAST_MS_TO_READ = 1000
_MS_FOR_A_SUMMARY = 1800
_MS_A_LANE = 150  # after the first
_RUNS = dict.fromkeys(("rolled", "paid", "picked"), "income")
_RUNS |= dict.fromkeys(("built", "upgraded", "sailed"), "work")
_UNSEEN = ("turn_began", "combat_began", "bank_traded")

# In a script that is too long, the lowest ranks are the first to be only summed up.
_CHORE, _INCOME, _GAIN, _BATTLE, _READERS_BATTLE, _FALL, _END = range(7)


class ScriptStep(NamedTuple):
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
    step: ScriptStep


class _Passage(NamedTuple):
    """Scenes that share a caption, and so are played or summed up together."""

    scenes: Sequence[Scene]
    cues: Sequence[_Cue]

    @property
    def seat(self) -> int:
        return self.cues[0].event["seat"]

    @property
    def ms(self) -> int:
        return sum(scene.shown["ms"] for scene in self.scenes)

    @property
    def rank(self) -> int:
        return max(int(scene.shown["rank"]) for scene in self.scenes)


def script(steps: Sequence[ScriptStep], narrator: Narrator, preface: str = "") -> list[Scene]:
    """The scenes for these steps. `preface` tells of what came before them."""
    cues = [
        _Cue(event, step) for step in steps for event in step.events if event["kind"] not in _UNSEEN
    ]
    passages: list[_Passage] = []
    for (kind, _), group in groupby(cues, _run_of):
        run = list(group)
        teller = narrator.at(run[0].step.seq)
        if kind == "income":
            passages.append(_Passage([_income(run, teller)], run))
        elif kind == "work":
            passages.append(_Passage(list(_work(run, teller)), run))
        else:
            passages += [_Passage([*_single(cue, narrator.at(cue.step.seq))], [cue]) for cue in run]
    passages = [passage for passage in passages if passage.scenes]
    opening = []
    if preface and cues:
        opening = [_scene("say", cues[0], _END, say=preface, ms=_MS_FOR_A_SUMMARY)]
    scenes = opening + _fitted(passages, LONGEST_MS - len(opening) * _MS_FOR_A_SUMMARY, narrator)
    for scene in scenes:
        then, seat = narrator.at(scene.shown["seq"]), scene.shown["seat"]
        scene.shown["who"] = "" if seat == then.reader else captions.who(then, seat)
    return scenes


def script_markup(scenes: Sequence[Scene], **facts: int) -> str:
    """The scenes as markup for the page, each with its islands as they were before it."""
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


def _fitted(passages: Sequence[_Passage], most_ms: int, narrator: Narrator) -> list[Scene]:
    """The scenes that fit in the time.

    All that a seat did in the passages that don't fit is summed up in place of the first.
    """
    played = _those_that_fit(passages, most_ms)
    scenes, summed_up = {}, dict[int, list[int]]()
    for place, passage in enumerate(passages):
        if place in played:
            scenes[place] = passage.scenes
        else:
            summed_up.setdefault(passage.seat, []).append(place)
    for places in summed_up.values():
        scenes[places[0]] = [_summary([passages[place] for place in places], narrator)]
    return [scene for place in sorted(scenes) for scene in scenes[place]]


def _those_that_fit(passages: Sequence[_Passage], most_ms: int) -> set[int]:
    """The highest ranks first, and of those the latest."""
    places = range(len(passages))
    if sum(passage.ms for passage in passages) <= most_ms:
        return set(places)
    left_out = Counter(passage.seat for passage in passages)
    room, fitting = most_ms - len(left_out) * _MS_FOR_A_SUMMARY, set()
    for place in sorted(places, key=lambda place: (passages[place].rank, place), reverse=True):
        passage = passages[place]
        ms = passage.ms - _MS_FOR_A_SUMMARY * (left_out[passage.seat] == 1)
        if ms <= room:
            room -= ms
            left_out[passage.seat] -= 1
            fitting.add(place)
    return fitting


def _summary(passages: Sequence[_Passage], narrator: Narrator) -> Scene:
    cues = [cue for passage in passages for cue in passage.cues]
    scenes = [scene for passage in passages for scene in passage.scenes]
    battles = sum(cue.event["kind"] == "attacked" for cue in cues)
    return _scene(
        "say",
        # With the last `seq`, it isn't taken for watched while any of it is new.
        _Cue(cues[0].event, ScriptStep(cues[-1].step.seq, (), scenes[0].before)),
        max(passage.rank for passage in passages),
        list(dict.fromkeys(island for scene in scenes for island in scene.changes)),
        say=captions.summary([cue.event for cue in cues], narrator.at(cues[-1].step.seq)),
        ms=_MS_FOR_A_SUMMARY,
        battles=battles,
        moves=len(scenes) - battles,
    )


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
        say="" if run[0].step.is_own else captions.income(events, narrator),
        dice=dice,
        cards=cards[:_MOST_CARDS],
    )


def _work(run: Sequence[_Cue], narrator: Narrator) -> Iterator[Scene]:
    """The scenes for a run of building and sailing.

    Each piece has a scene, and all of them one caption. The reader's own need none.
    """
    is_own = run[0].step.is_own
    say = "" if is_own else captions.work([cue.event for cue in run], narrator)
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
                title = captions.fall(seat, narrator)
                tone = "good" if event["by"] == narrator.reader else ""
            yield _scene(
                "fall",
                cue,
                _FALL,
                held,
                title=title,
                say=captions.out(seat, narrator),
                tone="bad" if is_reader else tone,
                at=held and _at(cue, held[0]),
            )
        case "game_won":
            has_won = is_reader and not (narrator.winning_side or narrator.is_unplayed)
            yield _scene(
                "win",
                cue,
                _END,
                title=t("Victory!") if has_won else t("The game is over"),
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
            "name": captions.who(narrator, seat),
            "die": die,
            "adds": f"{captions.signed(bonus) or '+0'} {term(arm)}",
            "total": str(die + bonus).replace("-", "−"),
        }
        for seat, die, bonus, arm in zip(seats, battle["dice"], bonuses, arms, strict=False)
    ]
    note = "" if sides else t("Only boats were there.")
    if sides and battle["won"] and sides[0]["total"] == sides[1]["total"]:
        note = t("A tie goes to the attacker.")
    elif not battle["won"] and battle["seat"] == narrator.reader:
        note = t("You lost the army.")
    title, tone = captions.verdict(battle, narrator)
    is_taken = battle["won"] and battle["against"] != "castle"  # a castle falls in the next scene
    scene = _scene(
        "battle",
        cue,
        _READERS_BATTLE if narrator.reader in seats or battle["against"] == "castle" else _BATTLE,
        [source, target] if is_taken else [source],
        say=captions.assault(battle, narrator),
        title=title,
        tone=tone,
        note=note,
        sides=sides,
        won=battle["won"],
        battles=1,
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
