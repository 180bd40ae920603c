"""The sheet that opens over the page for an island, a kind of piece, the bank or a question."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from games.bots.chances import chances
from games.drawing.marks import Arrow, Marks
from games.engine.actions import Action as Move
from games.engine.actions import Attack, Build, Sail, Upgrade
from games.narration import with_islands_isolated
from games.store.table_queries import offer_to
from games.table.focus import NO_FOCUS, PURCHASE_KINDS, Focus
from games.table.offers import offer_form
from games.table.reader import Reader
from games.table.sheet_contents import Contents, SheetContents
from games.table.suggestion import suggest
from languages.messages import t


@dataclass
class Sheet:
    """Its body is `html`, or else games/table/sheets/_<kind>.html, rendered with `context`."""

    kind: str
    title: str
    context: dict[str, Any] = field(default_factory=dict)
    marks: Marks = field(default_factory=Marks)
    boat: str = ""  # the island whose boat the next tap on the map is for
    html: str = ""

    @property
    def template(self) -> str:
        return f"games/table/sheets/_{self.kind}.html"


def sheet_for(reader: Reader, focus: Focus, draft: Mapping[str, str]) -> Sheet | None:
    """None when nothing is open, or the game has moved past what was."""
    choices, table, contents = reader.choices, reader.table, SheetContents(reader)
    wants_to_plan = focus.show == "plan" or (focus.island and not reader.is_to_move)
    if wants_to_plan and (planning := reader.planning):
        if focus.island:
            return _drawn(reader, "plan", contents.plan(planning, focus.island), focus.island)
        return Sheet(
            "plan", t("Your plan"), marks=Marks(dict.fromkeys(planning.additions, "option"))
        )
    if focus.island:
        return _island(reader, contents, focus)
    if focus.show in PURCHASE_KINDS and choices:
        return _drawn(reader, "sites", contents.sites(choices, focus.show))
    if focus.show == "bank" and choices and reader.seat is not None:
        return _drawn(reader, "bank", contents.bank(reader.seat))
    if focus.show == "sail" and choices and choices.destinations:
        return _drawn(reader, "sail", contents.boats(choices))
    if focus.show == "end" and choices:
        return _drawn(reader, "end", contents.end_turn())
    if focus.show == "resign" and reader.is_playing:
        return Sheet("resign", t("Resign from this game?"))
    if focus.show == "call_off" and reader.is_playing and len(reader.kept) > 1:
        return Sheet("call_off", t("Call this game off?"))
    if focus.show == "offer" and reader.may_trade and reader.player:
        answered = (
            offer_to(table.game, reader.player, int(focus.counter)) if focus.counter else None
        )
        form = offer_form(table, reader.player, answered, draft)
        return Sheet("offer", t("Make a counter-offer") if answered else t("Offer a trade"), form)
    if focus.show == "suggestion" and reader.may_ask_advice:
        advice = suggest(table.state, f"{table.game.pk}:{table.game.seq}")
        isolate = partial(with_islands_isolated, table.state.board)
        advice = advice._replace(text=isolate(advice.text), reason=isolate(advice.reason))
        marks = Marks(dict.fromkeys(advice.islands, "selected"))
        # The chance is judged as if the turn ended here, so before then good moves can lower it.
        chance = _chance(reader) if advice.ends_turn else None
        return Sheet("suggestion", t("A suggestion"), {"advice": advice, "chance": chance}, marks)
    return None


def focus_after(reader: Reader, last: Move) -> Focus:
    """Keeps an island open after a move there, if there is more to do on it."""
    choices = reader.choices
    if choices is None or not isinstance(last, Build | Upgrade | Sail | Attack):
        return NO_FOCUS
    island = last.target if isinstance(last, Sail | Attack) else last.island
    launched = isinstance(last, Build) and last.piece == "boat" and island in choices.destinations
    can_buy = any(each.move for each in choices.purchases_on(island))
    return Focus(island) if launched or can_buy or choices.assaults_on(island) else NO_FOCUS


def _chance(reader: Reader) -> int | None:
    """To win, in percent. While a game runs, only a person alone among bots is told it."""
    table = reader.table
    people = sum(not each.bot for each in table.players)
    if table.game.rated or people > 1 or reader.seat is None:
        return None
    return min(95, max(5, 5 * round(20 * chances(table.state)[reader.seat])))


def _island(reader: Reader, contents: SheetContents, focus: Focus) -> Sheet:
    found = contents.island(focus.island)
    boat, arrows = focus.island if found.lit else "", []
    reach = reader.choices.destinations.get(focus.boat, []) if reader.choices else []
    if focus.island in reach and reader.seat is not None:
        found = found.arriving(contents.voyage_from(focus.boat))
        arrows = [Arrow(focus.boat, focus.island, "sailed", reader.seat)]
        if not boat:
            boat, found.lit = focus.boat, reach
    sheet = _drawn(reader, "island", found, focus.island)
    sheet.boat, sheet.marks.arrows = boat, arrows
    return sheet


def _drawn(reader: Reader, kind: str, contents: Contents, island: str = "") -> Sheet:
    marks = Marks(dict.fromkeys(contents.lit, "option"))
    if island:
        marks.islands[island] = "selected"
    html = contents.html(reader.table.state.board, island)
    return Sheet(kind, contents.title, marks=marks, html=html)
