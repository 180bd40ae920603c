"""Looks: the sheets that the page can open by itself, because they came with it.

Drawing each one for every reply would cost more than the move. So a sheet goes as a list of
pieces: cached parts, each sent once, with a blank for the island. looks.js fills the blanks in.
"""

import json
from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Any

from django.dispatch import receiver
from django.template.loader import render_to_string
from django.utils.autoreload import file_changed
from django.utils.safestring import SafeString, mark_safe

from games.drawing.arrows import arrow_art
from games.drawing.battle_box import plaque_art
from games.drawing.cached_templates import part
from games.drawing.layout import layout_of
from games.drawing.marks import Marks
from games.drawing.words import describe_lanes
from games.engine.actions import BankTrade, Build, PieceKind, PlaceCastle, Upgrade
from games.engine.board import Board
from games.engine.cards import Cards
from games.engine.outlook import Quote
from games.table.choices import Choices, bank_trades, move_value, purchase, voyage_to, ware_of
from games.table.focus import Focus
from games.table.no_attack import why_no_attack
from games.table.plans import Planning, tile_for
from games.table.reader import Reader
from games.table.sheets import TITLES, plan_title, ware_title

MOST_ISLANDS, MOST_LANES = 40, 100  # on a larger map, the page asks for each island

# No name or id can hold a control character.
_ID, _NAME, _ID_IN_A_LINK = "\x01", "\x02", "\x03"

_Entry = int | tuple[int, int]  # a piece; with an island, if it is about another than the sheet's


def looks_for(reader: Reader, focus: Focus, at_rest: Marks) -> SafeString:
    """JSON, for an attribute in single quotes. `at_rest` is what is marked with no sheet open."""
    board, looks = reader.table.state.board, _Looks(reader)
    sent: dict[str, Any] = {"rest": looks.at_rest(at_rest), "sheets": looks.questions()}
    if len(board.islands) <= MOST_ISLANDS and len(board.lanes) <= MOST_LANES:
        sent |= {"ids": list(looks.places), "sites": looks.at(reader.castle_sites)}
        if reader.planning and (focus.show == "plan" or not reader.is_to_move):
            sent["plans"] = looks.plans(reader.planning)
        if reader.is_to_move or not reader.planning:
            sent["islands"] = looks.islands()
        if reader.choices:
            sent["sheets"] |= looks.wares(reader.choices)
    pieces = ",".join(map(_quoted, looks.pieces))
    return mark_safe(f'{_for_attribute(sent)[:-1]},"pieces":[{pieces}]}}')


class _Looks:
    """Mirrors sheets.py and its templates; a browser test compares the two."""

    def __init__(self, reader: Reader) -> None:
        self._reader, self._state = reader, reader.table.state
        self._board = self._state.board
        self._spots = layout_of(self._board).spots
        self.places = {island: place for place, island in enumerate(self._spots)}
        self.pieces: dict[str, int] = {}

    def at(self, islands: Iterable[str]) -> list[int]:
        return [self.places[island] for island in islands]

    def at_rest(self, marks: Marks) -> dict[str, Any]:
        spots, battle = self._spots, marks.battle
        told = battle and (battle.event["source"], battle.event["target"])
        layout, held = layout_of(self._board), self._state.islands
        plaque = plaque_art(battle, layout, held, marks.arrows) if battle else ""
        drawn = [
            arrow_art(arrow, spots[arrow.source], spots[arrow.target], told)
            for arrow in marks.arrows
            if arrow.kind != "attack"
        ]
        return {
            "marks": {self.places[island]: mark for island, mark in marks.islands.items()},
            "under": "".join(under for under, _ in drawn),
            "over": plaque + "".join(over for _, over in drawn),
        }

    def questions(self) -> dict[str, Any]:
        reader, found = self._reader, {}
        if reader.choices and reader.seat is not None:
            rate, user = self._state.rules.bank_rate, reader.user
            enough = tuple(rate * (count >= rate) for count in self._state.hands[reader.seat])
            found["bank"] = self._piece(_bank(enough, rate))
            if user and user.confirm_end_turn and (left := reader.left_to_do()):
                found["end"] = self._piece(_end(tuple(left)))
        return {name: {"title": TITLES[name], "head": [piece]} for name, piece in found.items()}

    def wares(self, choices: Choices) -> dict[str, Any]:
        sites: dict[str, list[Quote]] = {}
        for quote in choices.quotes:
            sites.setdefault(ware_of(quote.action), []).append(quote)
        return {
            ware: {
                "title": ware_title(ware),
                "head": self._within(
                    '<p class="tiles wide">',
                    [(self._tile(each, True), self.places[each.action.island]) for each in quotes],
                ),
                "lit": self.at(each.action.island for each in quotes),
            }
            for ware, quotes in sites.items()
            if any(each.bank_trades is not None for each in quotes)  # or else nothing leads there
        }

    def islands(self) -> list[dict[str, Any]]:
        found: dict[str, dict[str, Any]] = {
            island: {"title": spot.island.name, "head": [self._facts(island)]}
            for island, spot in self._spots.items()
        }
        for island in self._reader.castle_sites:
            found[island]["head"].append(
                self._part("castle", move=_blank(move_value(PlaceCastle(_ID))))
            )
        if choices := self._reader.choices:
            self._add_attacks(choices, found)
            self._add_purchases(choices, found)
            self._add_voyages(choices, found)
        no_attack = why_no_attack(self._reader)
        for island, look in found.items():
            if len(look) == 2 and len(look["head"]) == 1:
                lanes = _lanes(self._board, island, no_attack=no_attack.get(island, ""))
                look["tail"] = [self._piece(lanes)]
        return list(found.values())

    def plans(self, planning: Planning) -> list[dict[str, Any]]:
        found, game = [], self._reader.table.game.pk
        feet = [
            self._part("plan_foot", line=planning.line, has_tiles=has_tiles)
            for has_tiles in (False, True)
        ]
        for island, spot in self._spots.items():
            head: list[_Entry] = [self._facts(island)]
            if tiles := [
                self._piece(_plan_tile(game, price, *more[:-1], _blanked(more[-1])))
                for more, price in planning.priced_on(island)
            ]:
                opening = '<p class="tiles planned" role="group" aria-label="Add to your plan">'
                head += self._within(opening, tiles)
            else:
                head.append(self._piece(_lanes(self._board, island, planning.is_full)))
            head.append(feet[bool(tiles)])
            found.append({"title": plan_title(spot.island.name, bool(tiles)), "head": head})
        return found

    def _add_attacks(self, choices: Choices, looks: dict[str, Any]) -> None:
        first = self._state.phase == "building"
        for target in dict.fromkeys(attack.target for _, attack in choices.attacks):
            piece = self._part("attack_on", assaults=choices.assaults_on(target), first=first)
            looks[target]["head"].append(piece)

    def _add_purchases(self, choices: Choices, looks: dict[str, Any]) -> None:
        tiles: dict[str, list[int]] = {}
        for quote in choices.quotes:
            tiles.setdefault(quote.action.island, []).append(self._tile(quote))
        for island, each in tiles.items():
            looks[island]["tiles"] = self._within('<p class="tiles">', each)

    def _add_voyages(self, choices: Choices, looks: dict[str, Any]) -> None:
        held, seat, board = self._state.islands, self._reader.seat, self._board
        chips: dict[str, int] = {}
        for source, reach in choices.destinations.items():
            piece = self._piece(_sailing(board, source, held[source].armies))
            for target in reach:
                if target not in chips:
                    chips[target] = self._piece(_chip(board, target))
                if target not in held or held[target].seat != seat:
                    looks[target].setdefault("voyages", []).append(piece)
            onward = [chips[target] for target in sorted(reach, key=held.__contains__)]
            tail = self._within('<p class="chips"><b>Sail to</b>', onward)
            looks[source] |= {"boat": piece, "lit": self.at(reach), "tail": tail}

    def _facts(self, island: str) -> int:
        return self._piece(_facts(self._board, island, self._reader.facts_about(island)))

    def _tile(self, quote: Quote, named: bool = False) -> int:
        action, price, missing, trades = quote
        what = action.piece if isinstance(action, Build) else action.army
        paid = None if trades is None else tuple(trades)
        return self._piece(_tile(what, price, missing, paid, self._state.rules.bank_rate, named))

    def _within(self, opening: str, entries: Iterable[_Entry]) -> list[_Entry]:
        return [self._piece(opening), *entries, self._piece("</p>")]

    def _part(self, name: str, **context: Hashable) -> int:
        return self._piece(part(name, **context))

    def _piece(self, html: str) -> int:
        return self.pieces.setdefault(html, len(self.pieces))


@lru_cache(maxsize=4096)
def _facts(board: Board, island: str, holding: str) -> str:
    return part("island_facts", island=board.islands[island], holding=holding)


@lru_cache(maxsize=4096)
def _lanes(board: Board, island: str, is_full: bool = False, no_attack: str = "") -> str:
    return part("lanes", lanes=describe_lanes(board, island), is_full=is_full, no_attack=no_attack)


@lru_cache(maxsize=256)
def _bank(hand: Cards, rate: int) -> str:
    it = {"trades": list(bank_trades(hand, rate).items()), "rate": rate}
    return render_to_string("games/table/sheets/_bank.html", {"it": it})


@lru_cache(maxsize=1024)
def _end(left: tuple[tuple[str, str], ...]) -> str:
    return render_to_string("games/table/sheets/_end.html", {"it": {"left": left}})


@lru_cache(maxsize=4096)
def _chip(board: Board, island: str) -> str:
    return part("harbour", island=board.islands[island], boat=_ID_IN_A_LINK)


@lru_cache(maxsize=4096)
def _tile(
    what: PieceKind | int,
    price: Cards,
    missing: Cards,
    trades: tuple[BankTrade, ...] | None,
    rate: int,
    named: bool,
) -> str:
    """`what` is a piece to build, or the level of an army to upgrade."""
    action = Upgrade(_ID, what) if isinstance(what, int) else Build(what, _ID)
    each = purchase(Quote(action, price, missing, None if trades is None else list(trades)), rate)
    label = (f"{_NAME}, {each.label}" if each.ware == "upgrade" else _NAME) if named else ""
    return part("purchase", each=each._replace(move=_blank(each.move)), label=label)


@lru_cache(maxsize=4096)
def _sailing(board: Board, source: str, armies: tuple[int, ...]) -> str:
    it = voyage_to(board.islands[source], _ID, armies)
    return part("voyage", voyage=it._replace(empty=_blank(it.empty), laden=_blank(it.laden)))


@lru_cache(maxsize=4096)
def _plan_tile(game_id: str, price: Cards, *steps: Build | Upgrade) -> str:
    tile = tile_for(steps, price)
    return part("plan_tile", each=tile._replace(steps=_blank(tile.steps)), game_id=game_id)


def _blanked(step: Build | Upgrade) -> Build | Upgrade:
    return Build(step.piece, _ID) if isinstance(step, Build) else Upgrade(_ID, step.army)


def _blank(move: str) -> str:
    """Takes back JSON's escaping of the blank."""
    return move.replace(json.dumps(_ID), f'"{_ID}"')


def _for_attribute(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), check_circular=False)
    return text.replace("&", "&amp;").replace("'", "&#39;").replace(">", "&gt;")


_quoted = lru_cache(maxsize=8192)(_for_attribute)


@receiver(file_changed)
def _forget_what_was_drawn(**_: object) -> None:
    """`runserver` reloads a changed template without a restart."""
    for cached in (_facts, _lanes, _bank, _end, _chip, _tile, _sailing, _plan_tile):
        cached.cache_clear()
