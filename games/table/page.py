"""The template context of the game page, and of the replies that update an open one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC
from typing import Any
from urllib.parse import quote

from django.utils import timezone
from django.utils.safestring import mark_safe

from games.bots.threats import Threat
from games.drawing import captions
from games.drawing.board import draw_board
from games.drawing.marks import Arrow, Marks
from games.drawing.words import map_in_words
from games.models import Outcome
from games.models.limits import MAX_NOTES_LENGTH
from games.narration import odds_in_words, with_islands_isolated
from games.play import result_text
from games.play.autopilot.standing_orders import describe_orders, orders_of
from games.play.chat import chat_context
from games.play.concession_queries import concessions
from games.play.legal_moves import can_undo
from games.play.nudges import has_nudged, nudge_from
from games.play.seat_notice_text import for_pages
from games.store.access import bars_rematch, blocked_either_way_ids
from games.store.seats import handover_under_way, seats_to_hand_over
from games.store.table_queries import LogEntry, log_entries, moves_between, open_offers
from games.table import log
from games.table.focus import NO_FOCUS, Focus
from games.table.game_facts import facts_of
from games.table.hints import Hint, hint_for
from games.table.latest_moves import latest_moves
from games.table.log import scenes_for
from games.table.offers import asked_here, proposals
from games.table.prebuilt_sheets import prebuilt_sheets
from games.table.reader import Reader
from games.table.sheets import Sheet, sheet_for
from games.table.standings import standings
from games.table.status import status_of


@dataclass(frozen=True)
class Visit:
    focus: Focus = NO_FOCUS
    key: str = ""  # of the shared link by which a spectator came
    seen: int | None = None  # the version that the open page shows
    just_made: Sequence[LogEntry] = ()  # with these, the story is only added to, and no log is read
    draft: Mapping[str, str] = field(default_factory=dict)
    can_patch: bool = False  # the page can keep what a reply leaves out


def page_context(reader: Reader, visit: Visit) -> dict[str, Any]:
    table, game, state = reader.table, reader.table.game, reader.table.state
    offers = open_offers(game, reader.player) if reader.is_playing else []
    sheet = sheet_for(reader, visit.focus, visit.draft)
    loaded, recent = _recent(reader, visit)
    entries, is_own_story, _ = recent
    told = log.in_short(loaded, reader.narrator)
    news_after = entries[0].seq - 1 if entries and is_own_story else game.seq
    own_after = news_after if visit.just_made else game.turn_seq if reader.is_to_move else game.seq
    threats = reader.threats
    marked = entries if is_own_story else entries[-1:]
    marks = board_marks(reader, sheet, marked)
    marks.threatened = {threat.target for threat in threats}
    is_covered = reader.passes_to and not sheet
    marks.planned = reader.planning.ghosts if reader.planning and not is_covered else {}
    query = f"?key={quote(visit.key)}&" if visit.key else "?"
    boat = f"boat={quote(sheet.boat)}&" if sheet and sheet.boat else ""
    mode = "show=plan&" if sheet and visit.focus.show == "plan" else boat
    link = f"{query}{mode}island="
    shown = table.state_as_loaded if visit.just_made and visit.can_patch else None
    zone = reader.account.zone if reader.account else UTC
    has_a_say = reader.player is not None and reader.player.is_person_playing
    status = status_of(table, None if reader.kept else reader.player, zone)
    announcement = [
        str(each.line) for each in told if visit.seen is not None and each.seq > visit.seen
    ]
    if visit.seen is not None and visit.seen < game.turn_seq:
        announcement.append(f"{status.heading}.")
    # A suggestion brings its own reason, which a hint might contradict.
    is_advised = sheet is not None and sheet.kind == "suggestion"
    hint = hint_for(reader, threats) if reader.is_to_move and not is_advised else Hint()
    return {
        "game": game,
        "game_name": status.game_name,
        "player": reader.player,
        "reader": reader,
        "query": query,
        "focus": visit.focus.query if sheet else "",
        "status": status,
        "map": mark_safe(
            draw_board(state, reader.names, marks, link, since=shown, has_scenery=visit.can_patch)
        ),
        "map_words": mark_safe(map_in_words(state, reader.names)),
        "sheet": sheet,
        "prebuilt_sheets": prebuilt_sheets(
            reader, visit.focus, board_marks(reader, None, marked) if sheet else marks
        ),
        "plan": reader.planning,
        "hand_opens": "bank" if reader.choices else "offer" if reader.may_trade else "",
        "outcome": last_battle(reader, entries, visit.seen),
        "standings": standings(table, reader.player),
        "story": "" if game.is_over else latest_moves(told, news_after, own_after),
        "story_start": news_after,
        "scenes": scenes_for(reader, recent, visit.seen, bool(visit.just_made)),
        "just_moved": bool(visit.just_made),
        "announcement": " ".join(announcement),
        **threat_warnings(reader, threats),
        "proposals": proposals(table, reader.player, offers) if reader.player and offers else (),
        "asked_here": asked_here(table, reader.player, offers) if reader.player and offers else (),
        "polls": _polls(reader),
        "handover": handover_under_way(game, table.players) if has_a_say else None,
        "concessions": concessions(table, reader.player),
        "seat_notices": for_pages(game, table.players, reader.player),
        "no_rematch": _has_no_rematch(reader),
        **_result(reader),
        **_turn(reader),
        "hint": with_islands_isolated(state.board, hint.text),
        "hint_subject": hint.subject,
    }


def _recent(reader: Reader, visit: Visit) -> tuple[Sequence[LogEntry], log.Recent]:
    """The log's last entries, and those of them that are news to the reader."""
    if visit.just_made:
        return visit.just_made, log.Recent(visit.just_made)
    table, game = reader.table, reader.table.game
    start = table.story_start(reader.player) if reader.is_playing and reader.player else game.seq
    longest = log.LONGEST_STORY * table.state.rules.rolls
    after = max(game.seq - longest, min(start, game.seq - log.SHORTEST_STORY))
    entries = log.standing(log_entries(game, after, game.seq))
    since = [entry for entry in entries if entry.seq > start]
    if not since:
        return entries, log.Recent(entries, is_since_last_turn=False)
    left_out = moves_between(game, start, after) if start < after else []
    return entries, log.Recent(
        since, earlier=captions.earlier(left_out, reader.narrator) if left_out else ""
    )


def board_marks(reader: Reader, sheet: Sheet | None, entries: Sequence[LogEntry]) -> Marks:
    player, choices = reader.player, reader.choices
    if sheet:
        marks = sheet.marks
    elif reader.is_to_move and player and player.moves_this_turn:
        marks = log.story_marks(entries[-1:], reader.narrator)
    else:
        marks = log.story_marks(entries, reader.narrator)
    for site in reader.castle_sites:
        marks.islands.setdefault(site, "option")
    marks.good_sites = set(reader.good_sites)
    if choices and choices.attacks and reader.seat is not None:
        best = {(each.source, each.target): odds for odds, each in reversed(choices.attacks)}
        marks.arrows = [each for each in marks.arrows if {each[:2], each[1::-1]}.isdisjoint(best)]
        marks.arrows += [
            Arrow(*way, "attack", reader.seat, odds_in_words(odds)) for way, odds in best.items()
        ]
    return marks


def threat_warnings(reader: Reader, threats: Sequence[Threat]) -> dict[str, Any]:
    state, narrator = reader.table.state, reader.narrator
    if threats and state.islands[threats[0].target].castle:
        warnings = (narrator.castle_threat(threats[0]), *narrator.threats(threats[1:]))
        return {"castle_in_danger": True, "warnings": warnings}
    return {"castle_in_danger": False, "warnings": tuple(narrator.threats(threats))}


def last_battle(
    reader: Reader, entries: Sequence[LogEntry], seen: int | None
) -> log.BattleSummary | None:
    """If this turn's latest step was a battle. A sheet, which covers the log, repeats it."""
    if not entries or entries[-1].seq <= reader.table.game.turn_seq:
        return None
    return log.battle_in(entries[-1], reader.narrator, seen is None or entries[-1].seq > seen)


def _result(reader: Reader) -> dict[str, Any]:
    table, player = reader.table, reader.player
    if not table.game.is_over:
        return {
            "terms_of_return": result_text.terms_of_return(table.game, player) if player else ""
        }
    return {
        "is_triumph": player is not None
        and player.outcome == Outcome.WON
        and not reader.narrator.is_unplayed,
        "how_it_ended": result_text.how_it_ended(table, player),
        "counts_for": result_text.what_it_counts_for(table, player),
        "rating_changes": result_text.rating_changes(table),
    }


def _turn(reader: Reader) -> dict[str, Any]:
    table, user = reader.table, reader.user
    if not reader.is_to_move or user is None or reader.seat is None:
        return {
            "phase_template": f"games/table/phases/_{'waiting' if table.mover else 'over'}.html",
            "mover_name": reader.names[table.game.seat or 0],
            **_waiting(reader),
        }
    state = table.state
    return {
        "phase_template": f"games/table/phases/_{state.phase}.html",
        "can_undo": can_undo(table, reader.player),
        "asks_first": user.confirm_end_turn and bool(reader.left_to_do()),
        "sites": [state.board.islands[site] for site in reader.castle_sites],
        "good_sites": [state.board.islands[site] for site in reader.good_sites],
        "has_fewer_rolls": state.rules.rolls_in(state.round, reader.seat) < state.rules.rolls,
        **open_moves(reader),
    }


def open_moves(reader: Reader) -> dict[str, Any]:
    if (choices := reader.choices) is None:
        return {"for_sale": (), "assaults": (), "boats": ()}
    for_sale = choices.for_sale()
    return {
        "for_sale": tuple(each._replace(lacking="", by_bank="") for each in for_sale if each.move),
        "too_dear": tuple(each for each in for_sale if not each.move),
        "assaults": choices.best_assaults(),
        "boats": tuple(choices.destinations),
    }


def _waiting(reader: Reader) -> dict[str, Any]:
    table, player = reader.table, reader.player
    if player is None or table.mover is None:
        return {}
    if not player.is_in:
        return {"place": result_text.place_so_far(table.players, player)}
    earliest = nudge_from(table, player)
    return {
        "nudge_from": earliest and earliest.isoformat(timespec="milliseconds"),
        "may_nudge": earliest and earliest <= timezone.now(),
        "has_nudged": has_nudged(table, player),
    }


def _has_no_rematch(reader: Reader) -> bool:
    table, player = reader.table, reader.player
    if player is None or not table.game.is_over:
        return False
    return bars_rematch(table.players, player.user_id, blocked_either_way_ids(player.user_id))


def _polls(reader: Reader) -> list[tuple[str, list[str], bool]]:
    """Each open question to all players: its name, who else agrees, and whether the reader does."""
    players, found = reader.table.players, []
    for name in ("pause", "call_off"):
        agreed = [seat for seat, each in enumerate(players) if getattr(each, f"wants_{name}")]
        if agreed and reader.is_playing:
            names = [reader.names[seat] for seat in agreed if seat != reader.seat]
            found.append((name, names, reader.seat in agreed))
    return found


def extras_context(reader: Reader) -> dict[str, Any]:
    game, player = reader.table.game, reader.player
    context: dict[str, Any] = {"facts": facts_of(reader.table)}
    if player is None:
        return context
    others = [each for each in reader.table.players if each is not player]
    return context | {
        "has_company": not reader.has_all_here and any(each.user_id for each in others),
        "has_rivals": any(
            each.is_person_playing and each.keeper_id != player.keeper_id for each in others
        ),
        **chat_context(reader.table, player),
        "may_hand_over": player.is_person_playing
        and bool(seats_to_hand_over(game, reader.table.players)),
        "longest_notes": MAX_NOTES_LENGTH,
        "orders": describe_orders(orders_of(player)),
    }
