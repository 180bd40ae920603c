"""Writes the posts for a table's chat app, which tell only what a watcher could see.

`queue_posts` follows the log, so a move does nothing for a hook. A delivery names a stretch of
the log and is worded as it is sent, so it never announces a turn that has been played since.
"""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import F

from accounts.links import site_link
from accounts.models import SendStatus
from games.engine.events import Event
from games.models import Delivery, Game, Target
from games.narration import Narrator
from games.notices.channel import Post, ShortText
from games.notices.chat.queries import is_in_force
from games.play.game_names import name_of
from games.play.result_text import how_it_ended
from games.store.narrators import is_unplayed, narrator_of
from games.store.table import Table, load_table
from games.store.unreadable import unless_damaged
from languages.messages import Message, t

_BATCH = 50
_MOST_LINES = 6
_LONGEST_CONQUESTS = 400  # characters, which leaves a message room for the turn or the result
_MOST_ENTRIES = 2000
_PLACES = {
    # Translators: a player and their place, in a list of the result.
    1: Message("1st {name}"),
    # Translators: a player and their place, in a list of the result.
    2: Message("2nd {name}"),
    # Translators: a player and their place, in a list of the result.
    3: Message("3rd {name}"),
    # Translators: a player and their place, in a list of the result.
    4: Message("4th {name}"),
}


def about(game: Game, text: str | Message) -> Post:
    # The plain address: no key, so a game by invitation stays closed to the channel's readers.
    return Post(game.full_title or name_of(game), text, site_link("game", game.pk))


def queue_posts() -> None:
    """Queues a post for each game that has moved on, once bots and plans have finished."""
    behind = Target.objects.filter(
        told_revision__isnull=False, told_revision__lt=F("game__revision"), game__autopilot=""
    )
    for game_id, revision in list(behind.values_list("game", "game__revision")[:_BATCH]):
        if not unless_damaged(game_id, _catch_up):
            # Mending the game raises its revision. Until then it keeps no other waiting.
            behind.filter(game=game_id).update(told_revision=revision)


def _catch_up(game_id: str) -> Table:
    table = load_table(game_id)
    game = table.game
    with transaction.atomic():
        behind = game.targets.filter(told_revision__lt=game.revision)
        if (hook := behind.select_for_update(no_key=True).first()) is None:
            return table  # Another worker was quicker.
        if is_in_force(table, hook):
            _queue(table, hook)
        elif table.has_started or game.is_over:
            hook.delete()
            return table
        hook.told_revision = None if game.is_over else game.revision
        hook.save(update_fields=["told_revision", "details"])
    return table


def _queue(table: Table, hook: Target) -> None:
    game, told = table.game, hook.details
    since = told["told_seq"]
    data = {"since": since, "upto": game.seq, "end": game.is_over, "turn": None}
    if not _awaits_a_person(table):
        told["told_turn"] = None  # so that the end of a pause tells the turn again
    elif told["told_turn"] != game.turn_seq:
        data["turn"] = told["told_turn"] = game.turn_seq
    told["told_seq"] = game.seq
    if game.is_over or data["turn"] is not None or _conquests(table, since, game.seq):
        hook.deliveries.create(channel=hook.channel, occasion=f"r{game.revision}", data=data)


def text_of(delivery: Delivery) -> ShortText | SendStatus:
    table, data = load_table(delivery.target.game_id or ""), delivery.data
    if not is_in_force(table, delivery.target):
        return SendStatus.UNWANTED
    lines = _conquests(table, data["since"], data["upto"])
    if data["end"]:
        lines += [line for line in _result(table) if line not in lines]
    elif data["turn"] == table.game.turn_seq and _awaits_a_person(table):
        lines.append(_whose_turn(table))
    if not lines:
        return SendStatus.STALE
    return about(table.game, "\n".join(lines)).worded()


def _awaits_a_person(table: Table) -> bool:
    return bool(table.mover) and not (table.game.autopilot or table.game.is_paused)


def _conquests(table: Table, since: int, upto: int) -> list[str]:
    """Returns lines on the latest captures and exits, none of which can be undone."""
    if since >= upto:
        return []
    narrator = narrator_of(table)
    entries = table.game.actions.filter(seq__gt=max(since, upto - _MOST_ENTRIES), seq__lte=upto)
    lines = [
        line
        for events in entries.order_by("seq").values_list("events", flat=True)
        for event in events
        for line in _lines(narrator, event)
    ]
    told = lines[-_MOST_LINES:]
    while len(told) > 1 and sum(map(len, told)) > _LONGEST_CONQUESTS:
        del told[0]
    if told == lines:
        return told
    # Translators: it heads a list. `shown` is a number, which may be 1.
    heading = t(
        "The latest {shown} of {count} event:",
        "The latest {shown} of {count} events:",
        shown=len(told),
        count=len(lines),
    )
    return [heading, *told]


def _lines(narrator: Narrator, event: Event) -> Iterator[str]:
    names = narrator.names
    if event["kind"] == "attacked" and event["won"]:
        island = narrator.board.islands[event["target"]].name
        yield t(
            "{attacker} took {island} from {defender}.",
            attacker=names[event["seat"]],
            island=island,
            defender=names[event["defender"]],
        )
    elif event["kind"] in ("eliminated", "resigned"):
        yield narrator.exit(event["seat"])


def _whose_turn(table: Table) -> str:
    assert table.mover
    name = table.names[table.mover.seat_number]
    if table.state.phase == "setup":
        return t("It is {name}’s turn to place a castle.", name=name)
    return t("It is {name}’s turn, in round {round}.", name=name, round=table.game.round)


def _result(table: Table) -> list[str]:
    if not table.has_started:
        return [t("The game closed before it started.")]
    lines = how_it_ended(table, None)
    placed = sorted(
        (player.place, name)
        for player, name in zip(table.players, table.names, strict=True)
        if player.place
    )
    if len(placed) > 2 and not is_unplayed(table.players):
        lines.append(", ".join(_PLACES[place].filled(name=name) for place, name in placed) + ".")
    return lines
