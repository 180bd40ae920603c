"""What the sheets for an island, a purchase, the bank and ending a turn hold.

sheets.py draws the one that is open, and prebuilt_sheets.py sends them all with the page.
Rendering each for every reply would cost more than the move, so a sheet is a list of cached pieces
of HTML with blanks for the island: one "Boat" tile serves every island.
"""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from urllib.parse import quote as url_quote

from django.dispatch import receiver
from django.utils.autoreload import file_changed
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from accounts.text_direction import isolated
from games.drawing.cached_templates import part
from games.drawing.words import describe_lanes
from games.engine.actions import BankTrade, Build, PieceKind, PlaceCastle, Upgrade
from games.engine.board import Board
from games.engine.board_cache import cache_by_board
from games.engine.cards import Cards
from games.engine.outlook import Quote
from games.narration import with_islands_isolated
from games.table.choices import Choices, bank_trades, move_value, purchase, purchase_kind, voyage_to
from games.table.plans import Planning, tile_for
from games.table.reader import Reader
from languages.current import cache_by_language
from languages.messages import Message, t

# The blanks. Users' text is escaped, so it never holds a "<".
_ID_IN_JSON, _ID_IN_URL, _NAME = "<id-in-json>", "<id-in-url>", "<name>"
_ANY_ISLAND = ""  # stands for the island in a move, until `_with_blank` marks the place
_SITE_TITLES = {
    "boat": Message("Where to build the boat?"),
    "village": Message("Where to build the village?"),
    "city": Message("Where to build the city?"),
    "army": Message("Where to build the army?"),
    "defense": Message("Where to build the defense?"),
    "upgrade": Message("Upgrade an army"),
}


class IslandPiece(NamedTuple):
    """A piece whose blanks are for another island than the sheet's."""

    html: str
    island: str


Piece = str | IslandPiece


@dataclass
class Contents:
    """The pieces are shown in this order. Once a boat is chosen, `arriving` narrows them."""

    title: str
    head: Sequence[Piece]
    voyages: Sequence[Piece] = ()
    tiles: Sequence[Piece] = ()
    tail: Sequence[Piece] = ()
    lit: Sequence[str] = ()  # the islands to mark on the map

    def arriving(self, voyage: str) -> "Contents":
        return Contents(self.title, self.head, [voyage], self.tiles, lit=self.lit)

    def html(self, board: Board, island: str = "") -> SafeString:
        """Fills the blanks in, as prebuilt-sheets.js does."""
        pieces = [*self.head, *self.voyages, *self.tiles, *self.tail]
        placed = [IslandPiece(each, island) if isinstance(each, str) else each for each in pieces]
        return mark_safe("".join(_filled(board, *each) for each in placed))


class SheetContents:
    """The contents of each sheet, for one reader."""

    def __init__(self, reader: Reader) -> None:
        self._reader, self._state = reader, reader.table.state
        self._board = self._state.board

    def bank(self, seat: int) -> Contents:
        rate = self._state.rules.bank_rate
        enough = tuple(rate * (count >= rate) for count in self._state.hands[seat])
        return Contents(t("Trade with the bank"), [_bank(enough, rate)])

    def end_turn(self) -> Contents:
        left = tuple(
            (island, with_islands_isolated(self._board, sentence))
            for island, sentence in self._reader.left_to_do()
        )
        return Contents(t("End your turn?"), [part("end_turn", left=left)])

    def boats(self, choices: Choices) -> Contents:
        islands = tuple(self._board.islands[each] for each in choices.destinations)
        chips = part("sail_from", islands=islands)
        return Contents(t("Which boat will sail?"), [chips], lit=list(choices.destinations))

    def sites(self, choices: Choices, kind: str) -> Contents:
        """Where one kind of thing can be bought."""
        quotes = [each for each in choices.affordable if purchase_kind(each.action) == kind]
        tiles: list[Piece] = [
            IslandPiece(self._tile(each, named=True), each.action.island) for each in quotes
        ]
        return Contents(
            str(_SITE_TITLES[kind]),
            _within('<p class="tiles wide">', tiles or [escape(t("You can’t buy that now."))]),
            lit=[each.action.island for each in quotes],
        )

    def island(self, island: str) -> Contents:
        reader, head = self._reader, [self._facts(island)]
        found = Contents(self._board.islands[island].name, head)
        if island in reader.castle_sites:
            head.append(part("castle", move=_with_blank(move_value(PlaceCastle(_ANY_ISLAND)))))
        if choices := reader.choices:
            if assaults := choices.assaults_on(island):
                is_building = self._state.phase == "building"
                head.append(part("attack_on", assaults=assaults, first=is_building))
            held = self._state.islands
            if island not in held or held[island].seat != reader.seat:
                found.voyages = self._voyages_to.get(island, ())
            found.tiles = self._purchases_on(island)
            if reach := choices.destinations.get(island):
                # Free islands first: they are where a boat is most often bound.
                chips = [_chip(self._board, each) for each in sorted(reach, key=held.__contains__)]
                found.tail, found.lit = _within(part("sail_to_opening"), chips), reach
        if len(head) == 1 and not (found.voyages or found.tiles or found.tail):
            found.tail = [_lanes(self._board, island, no_attack=self._no_attack.get(island, ""))]
        return found

    def plan(self, planning: Planning, island: str) -> Contents:
        """What could be added to the plan on an island."""
        game_id, name = self._reader.table.game.pk, self._board.islands[island].name
        tiles = [
            _plan_tile(game_id, price, *steps[:-1], _on_any_island(steps[-1]))
            for steps, price in planning.priced_on(island)
        ]
        if tiles:
            middle = _within(part("plan_tiles_opening"), tiles)
        else:
            middle = [_lanes(self._board, island, planning.is_full)]
        foot = part("plan_foot", line=planning.line, has_tiles=bool(tiles))
        return Contents(
            t("Plan for {island}", island=isolated(name)) if tiles else name,
            [self._facts(island), *middle, foot],
        )

    def voyage_from(self, source: str) -> str:
        return _voyage(self._board, source, self._state.islands[source].armies)

    @cached_property
    def _voyages_to(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        choices = self._reader.choices
        for source, reach in choices.destinations.items() if choices else ():
            voyage = self.voyage_from(source)
            for target in reach:
                found.setdefault(target, []).append(voyage)
        return found

    def _purchases_on(self, island: str) -> list[Piece]:
        """A tile for each thing that the reader can pay for, and one line for the rest."""
        quotes = self._quotes_on.get(island, ())
        tiles = [self._tile(each) for each in quotes if each.bank_trades is not None]
        pieces = _within('<p class="tiles">', tiles) if tiles else []
        if too_dear := tuple(
            (_what(each), each.price, each.missing) for each in quotes if each.bank_trades is None
        ):
            pieces.append(_too_dear(too_dear))
        return pieces

    @cached_property
    def _quotes_on(self) -> dict[str, list[Quote]]:
        found: dict[str, list[Quote]] = {}
        for quote in self._reader.choices.quotes if self._reader.choices else ():
            found.setdefault(quote.action.island, []).append(quote)
        return found

    @cached_property
    def _no_attack(self) -> dict[str, str]:
        """Why not, for each opponent's island beside an army that lacks a base or a boat."""
        state, seat, found = self._state, self._reader.seat, {}
        if seat is None or not self._reader.choices:
            return {}
        for source, held in state.held_by(seat).items():
            if not held.armies or (held.owned and held.boats):
                continue
            name = isolated(state.board.islands[source].name)
            if held.owned:
                text = t("To attack from {island}, you need a boat there.", island=name)
            elif held.boats:
                text = t("To attack from {island}, you need a village there.", island=name)
            else:
                text = t(
                    "To attack from {island}, you need a village and a boat there.", island=name
                )
            for near in state.board.neighbours[source]:
                if near in state.islands and state.islands[near].seat != seat:
                    found[near] = text
        return found

    def _facts(self, island: str) -> str:
        return _facts(self._board, island, self._reader.facts_about(island))

    def _tile(self, quote: Quote, named: bool = False) -> str:
        paid, rate = tuple(quote.bank_trades or ()), self._state.rules.bank_rate
        return _tile(_what(quote), quote.price, quote.missing, paid, rate, named)


def _what(quote: Quote) -> PieceKind | int:
    """The piece to build, or the level of the army to upgrade."""
    return quote.action.piece if isinstance(quote.action, Build) else quote.action.army


def _buying(what: PieceKind | int) -> Build | Upgrade:
    return Upgrade(_ANY_ISLAND, what) if isinstance(what, int) else Build(what, _ANY_ISLAND)


def _within(opening: str, pieces: Iterable[Piece]) -> list[Piece]:
    return [opening, *pieces, "</p>"]


def _filled(board: Board, html: str, island: str) -> str:
    if not island:
        return html
    return (
        html.replace(_ID_IN_JSON, escape(json.dumps(island)[1:-1]))
        .replace(_ID_IN_URL, url_quote(island, safe=""))
        .replace(_NAME, escape(board.islands[island].name))
    )


def _on_any_island(step: Build | Upgrade) -> Build | Upgrade:
    if isinstance(step, Build):
        return Build(step.piece, _ANY_ISLAND)
    return Upgrade(_ANY_ISLAND, step.army)


def _with_blank(move: str) -> SafeString:
    """Escapes a move's JSON, and puts the blank where its island is `_ANY_ISLAND`."""
    return mark_safe(escape(move).replace(":&quot;&quot;", f":&quot;{_ID_IN_JSON}&quot;"))


# These are cached by what is quick to hash, since a reply asks for hundreds of them.


@cache_by_board(maxsize=4096, has_words=True)
def _facts(board: Board, island: str, holding: str) -> str:
    return part("island_facts", island=board.islands[island], holding=holding)


@cache_by_board(maxsize=4096, has_words=True)
def _lanes(board: Board, island: str, is_full: bool = False, no_attack: str = "") -> str:
    return part("lanes", lanes=describe_lanes(board, island), is_full=is_full, no_attack=no_attack)


@cache_by_language(maxsize=256)
def _bank(hand: Cards, rate: int) -> str:
    trades = tuple((give, tuple(gets)) for give, gets in bank_trades(hand, rate).items())
    return part("bank", trades=trades, rate=rate)


@cache_by_board(maxsize=4096, has_words=True)
def _chip(board: Board, island: str) -> str:
    return part("sail_to", island=board.islands[island], boat=mark_safe(_ID_IN_URL))


@cache_by_language(maxsize=4096)
def _tile(
    what: PieceKind | int,
    price: Cards,
    missing: Cards,
    trades: tuple[BankTrade, ...],
    rate: int,
    named: bool,
) -> str:
    each = purchase(Quote(_buying(what), price, missing, list(trades)), rate)
    each = each._replace(move=_with_blank(each.move))
    return part("purchase", each=each, site=mark_safe(_NAME if named else ""))


@cache_by_language(maxsize=4096)
def _too_dear(things: tuple[tuple[PieceKind | int, Cards, Cards], ...]) -> str:
    quotes = (Quote(_buying(what), price, missing, None) for what, price, missing in things)
    return part("too_dear", purchases=tuple(purchase(each, rate=0) for each in quotes))


@cache_by_board(maxsize=4096, has_words=True)
def _voyage(board: Board, source: str, armies: tuple[int, ...]) -> str:
    voyage = voyage_to(board.islands[source], _ANY_ISLAND, armies)
    empty, laden = _with_blank(voyage.empty), _with_blank(voyage.laden)
    return part("voyage", voyage=voyage._replace(empty=empty, laden=laden))


@cache_by_language(maxsize=4096)
def _plan_tile(game_id: str, price: Cards, *steps: Build | Upgrade) -> str:
    tile = tile_for(steps, price)
    return part("plan_tile", each=tile._replace(steps=_with_blank(tile.steps)), game_id=game_id)


@receiver(file_changed)
def _clear_caches(**_: object) -> None:
    """`runserver` reloads a changed template without a restart."""
    for cached in (_facts, _lanes, _bank, _chip, _tile, _too_dear, _voyage, _plan_tile):
        cached.cache_clear()
