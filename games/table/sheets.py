"""The sheet that opens over the page for an island, a kind of piece, the bank or a question."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from games.bots.chances import chances
from games.drawing.marks import Arrow, Marks
from games.drawing.words import describe_lanes
from games.engine.actions import Action as Move
from games.engine.actions import Attack, Build, PlaceCastle, Sail, Upgrade
from games.store.table_queries import offer_to
from games.table.choices import Choices, move_value, ware_of
from games.table.focus import NO_FOCUS, WARES, Focus
from games.table.no_attack import why_no_attack
from games.table.offers import offer_form
from games.table.plans import Planning
from games.table.reader import Reader
from games.table.suggestion import suggest

TITLES = {"bank": "Trade with the bank", "end": "End your turn?"}


@dataclass
class Sheet:
    kind: str
    title: str
    context: dict[str, Any] = field(default_factory=dict)
    marks: Marks = field(default_factory=Marks)
    boat: str = ""  # the island whose boat the next tap on the map is for

    @property
    def template(self) -> str:
        return f"games/table/sheets/_{self.kind}.html"


def sheet_for(reader: Reader, focus: Focus, draft: Mapping[str, str]) -> Sheet | None:
    """None when nothing is open, or the game has moved past what was."""
    choices, table = reader.choices, reader.table
    wants_to_plan = focus.show == "plan" or (focus.island and not reader.is_to_move)
    if wants_to_plan and reader.planning:
        return _plan(reader, reader.planning, focus)
    if focus.island:
        return _island(reader, focus)
    if focus.show in WARES and choices:
        return _ware(choices, focus.show)
    if focus.show == "bank" and choices:
        trades, rate = list(choices.bank_trades().items()), table.state.rules.bank_rate
        return Sheet("bank", TITLES["bank"], {"trades": trades, "rate": rate})
    if focus.show == "end" and choices:
        return Sheet("end", TITLES["end"], {"left": reader.left_to_do()})
    if focus.show == "resign" and reader.is_playing:
        return Sheet("resign", "Resign from this game?")
    if focus.show == "offer" and reader.may_trade and reader.player:
        answered = (
            offer_to(table.game, reader.player, int(focus.counter)) if focus.counter else None
        )
        form = offer_form(table, reader.player, answered, draft)
        return Sheet("offer", "Make a counter-offer" if answered else "Offer a trade", form)
    if focus.show == "suggestion" and reader.may_ask_advice:
        advice = suggest(table.state, f"{table.game.pk}:{table.game.seq}")
        marks = Marks(dict.fromkeys(advice.islands, "selected"))
        # The chance is judged as if the turn ended here, so before then good moves can lower it.
        chance = _chance(reader) if advice.ends_turn else None
        return Sheet("suggestion", "A suggestion", {"advice": advice, "chance": chance}, marks)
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


def _island(reader: Reader, focus: Focus) -> Sheet:
    state, choices = reader.table.state, reader.choices
    island, held = state.board.islands[focus.island], state.islands.get(focus.island)
    is_mine = held is not None and held.seat == reader.seat
    sheet = Sheet("island", island.name)
    sheet.context = {
        "island": island,
        "holding": reader.facts_about(island.id),
        "castle": island.id in reader.castle_sites and move_value(PlaceCastle(island.id)),
    }
    if choices:
        arrives = island.id in choices.destinations.get(focus.boat, ())
        sheet.boat = island.id if island.id in choices.destinations else focus.boat * arrives
        reach = choices.destinations.get(sheet.boat, [])
        sheet.marks.islands = dict.fromkeys(reach, "option")
        if arrives and reader.seat is not None:
            sheet.marks.arrows.append(Arrow(focus.boat, island.id, "sailed", reader.seat))
        onward = reach if sheet.boat == island.id and not arrives else []
        sheet.context |= {
            "assaults": choices.assaults_on(island.id),
            "ends_building": state.phase == "building",
            "voyages": choices.voyages_to(island.id, focus.boat) if arrives or not is_mine else [],
            "purchases": tuple(choices.purchases_on(island.id)),
            # Free islands first: they are where a boat is most often bound.
            "onward": tuple(
                state.board.islands[each] for each in sorted(onward, key=state.islands.__contains__)
            ),
        }
    if not any(map(sheet.context.get, ("castle", "assaults", "voyages", "purchases", "onward"))):
        sheet.context["lanes"] = describe_lanes(state.board, island.id)
        sheet.context["no_attack"] = why_no_attack(reader).get(island.id, "")
    sheet.marks.islands[island.id] = "selected"
    return sheet


def _plan(reader: Reader, planning: Planning, focus: Focus) -> Sheet:
    if not focus.island:
        return Sheet("plan", "Your plan", marks=Marks(dict.fromkeys(planning.additions, "option")))
    sheet = _island(reader, focus)
    context = {
        "island": sheet.context["island"],
        "holding": sheet.context["holding"],
        "lanes": describe_lanes(reader.table.state.board, focus.island),
        "tiles": planning.tiles_on(focus.island),
    }
    title = plan_title(sheet.title, bool(context["tiles"]))
    return Sheet("plan_island", title, context, Marks({focus.island: "selected"}))


def _ware(choices: Choices, ware: str) -> Sheet:
    sites = [quote.action.island for quote in choices.quotes if ware_of(quote.action) == ware]
    marks = Marks(dict.fromkeys(sites, "option"))
    return Sheet("ware", ware_title(ware), {"sites": choices.purchases_of(ware)}, marks)


def plan_title(island: str, has_tiles: bool) -> str:
    return f"Plan for {island}" if has_tiles else island


def ware_title(ware: str) -> str:
    return "Upgrade an army" if ware == "upgrade" else f"Where to build the {ware}?"
