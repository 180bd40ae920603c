"""One player with the most of everything that the limits allow. Import once Django is set up."""

import json
from dataclasses import replace
from itertools import combinations
from typing import Any, NamedTuple

from django.test import Client
from django.utils import timezone

from accounts.models import User
from clubs import club_changes, tables
from clubs.limits import MAX_MEMBERS, MAX_OPEN_TABLES, MAX_SHARED_MAPS
from clubs.models import Club, Entry, Membership, Tournament
from clubs.models.tournament import MAX_ENTRANTS
from clubs.tournaments import tournament_changes
from clubs.tournaments.stages import run_tournaments
from games.editions import changes as editions
from games.engine.actions import Resign
from games.engine.board import Board
from games.engine.board_format import MAX_NAME_LENGTH
from games.engine.cards import cards
from games.engine.records import MAX_RECORD_ACTIONS
from games.engine.state import Holding
from games.history import uploads
from games.history.logs import GameLog, Log, UploadLog
from games.history.review import queue
from games.history.review.pages import reports_in, review_of
from games.lobby import invitations, seating
from games.maps.drafts import MAX_LANES
from games.models import Edition, Game, LogSummary, Message, Report, UploadedRecord
from games.models.setup import Setup
from games.play import offers
from games.players import tokens
from games.store.boards import board_of, save_map_copy
from games.store.table import Table
from tests.support import big
from tests.support import games as fixtures
from tests.support.reviews import work_off

PASSWORD = "a long enough password"
_REVIEWED_ACTIONS = 1500  # a longer part of BIG has no costly turn among those that are judged

# The fixtures have no annotations.
_big: Any = big
_games: Any = fixtures
_work_off: Any = work_off


class HeavySite(NamedTuple):
    session: str
    token: str
    games: dict[str, tuple[str, int]]  # an id and a version, by what the game is
    arguments: dict[str, dict[str, object]]  # for each name in a route, its values by what they are


def build(quick: bool) -> HeavySite:
    longest, many = (10_000, 12) if quick else (MAX_RECORD_ACTIONS, seating.MAX_GAMES_A_USER - 10)
    red = _games.make_user("red", is_staff=True)
    red.set_password(PASSWORD)
    red.save()
    records = {
        "longest": _upload(red, longest, idle=True),
        "most armies": _upload(red, longest, idle=False),
        "reviewed": _upload(red, _REVIEWED_ACTIONS, idle=False),
        "story not stored": _upload(red, longest, idle=True),
    }
    LogSummary.objects.filter(record=records["story not stored"]).delete()
    # Before BIG is running, which the record repeats.
    in_record = _late_mistake(red, UploadLog(UploadedRecord.objects.get(pk=records["reviewed"])))
    boards = [_dense_board(number) for number in range(3 if quick else editions.MAX_EDITIONS)]
    own_maps = [Edition.objects.create(owner=red, copy=save_map_copy(each)) for each in boards]
    for number in range(many):
        _crowded(boards[number % len(boards)])
    for number in range(12):
        _ended(_crowded(boards[number % len(boards)]))
        seating.create_game(_games.make_user("host"), Setup(board=boards[number % len(boards)]))
    tables = {
        "BIG": _big.big_game(),
        "BIG, ended": _ended(_big.big_game()),
        "longest": _ended(_big.big_game(length=longest, idle=True)),
        "reviewed": _ended(_big.big_game(length=_REVIEWED_ACTIONS)),
        "crowded": _crowded(boards[0]),
        "open": seating.create_game(red, Setup(board=boards[0], seats=4)),
    }
    game, room = tables["BIG"].game, tables["open"]
    invited, _ = invitations.invite_all(room.game.pk, red, "blue, cleo@example.org")
    _, offer = offers.make(game.pk, red, cards(wood=1), cards(brick=1))
    author, blue = tables["BIG"].players[1], _games.make_user("blue")
    Message.objects.bulk_create(
        Message(game=speaker.game, author=speaker, text="word " * 100)
        for speaker in (author, room.players[0])
        for _ in range(2000)
    )
    report = Report.objects.create(reporter=red, reported=blue, game=game, reason="x")
    in_game = _late_mistake(red, GameLog(tables["reviewed"]))
    Game.objects.filter(pk=game.pk).update(rated=False)  # so that it has suggestions
    Game.objects.filter(ended_at=None).update(due_at=timezone.now())
    client = Client()
    client.force_login(red)
    token = tokens.make_token(red, "benchmark")
    return HeavySite(
        client.cookies["sessionid"].value,
        token,
        {name: (table.game.pk, _games.fresh(table).game.seq) for name, table in tables.items()},
        {
            "record_id": dict(records),
            "club_id": {"": _full_club(red, own_maps).pk},
            "tournament_id": {"": _full_tournament(red).pk},
            "key": {"densest": own_maps[0].pk},
            "offer_id": {"": offer.pk},
            "invitation_id": {"": invited[0].pk},
            "report_id": {"": report.pk},
            "token_id": {"": red.api_tokens.get().pk},
            "user_id": {"red": red.pk, "blue": blue.pk},
            "username": {"red": "red", "blue": "blue"},
            **{name: {"": "x"} for name in ("uidb36", "token", "rest", "kind")},
            "topic": {"": "limits"},
            "lesson": {"": "castle"},
            "moves": {"": "x"},
            "step": {"costly in the game": in_game, "costly in the record": in_record},
            **{name: {"": 1} for name in ("mail_id", "vacation_id")},
        },
    )


def _late_mistake(asker: User, log: Log) -> int:
    """Has it reviewed, and gives the step of the last costly turn that can be ended at once."""
    queue.ask(asker, log)
    _work_off()
    found = [each["mistake"] for each in reports_in(review_of(log)) if each["mistake"]]
    return max(each["action"] for each in found if each["played"][0]["do"] != "pick_wild")


def _full_tournament(organiser: User) -> Tournament:
    terms = tournament_changes.Terms(name="Full", setup=Setup(seats=4))
    tournament = tournament_changes.create(organiser, terms)
    people = User.objects.bulk_create(User(username=f"e{n}") for n in range(MAX_ENTRANTS))
    Entry.objects.bulk_create(Entry(tournament=tournament, user=each) for each in people)
    tournament_changes.start(tournament.pk, organiser)
    while run_tournaments():
        pass
    return tournament


def _full_club(organiser: User, own_maps: list[Edition]) -> Club:
    """As large as a club can be."""
    club = club_changes.create(organiser, "Full", is_listed=True)
    people = User.objects.bulk_create(User(username=f"m{n}") for n in range(MAX_MEMBERS - 1))
    Membership.objects.bulk_create(Membership(club=club, user=each) for each in people)
    for upload in own_maps[:MAX_SHARED_MAPS]:
        club.editions.create(edition=upload)
    for number in range(MAX_OPEN_TABLES - 1):
        setup = Setup(board=board_of(own_maps[number % len(own_maps)].copy_id), seats=4)
        tables.open_table(club.pk, people[number], setup, [people[number]])
    return club


def _dense_board(number: int) -> Board:
    """As many islands as may be, with the longest names and the most lanes."""
    grid: Board = _big.big_board()
    islands = {
        key: replace(island, name=island.name.ljust(MAX_NAME_LENGTH, "x"))
        for key, island in grid.islands.items()
    }
    pairs = {frozenset(pair): pair for pair in (*grid.lanes, *combinations(islands, 2))}
    lanes = tuple(pairs.values())[:MAX_LANES]
    return replace(grid, name=f"Dense {number}", islands=islands, lanes=lanes)


def _crowded(board: Board) -> Table:
    """Every island held and armed, one of them with 10,000 armies, and seat 0 in combat."""
    table: Table = _games.past_setup(board=board)
    free = [island for island in board.islands if island not in table.state.islands]
    holdings = {
        island: Holding(place % 2, False, "city", True, 2, (0,) * (8 if place else 10_000))
        for place, island in enumerate(free)
    }
    crowded: Table = _games.arrange(table, holdings, {0: (99,) * 5}, phase="building")
    return crowded


def _ended(table: Table) -> Table:
    ended: Table = _games.act(table, Resign(), user=table.players[1].user)
    return ended


def _upload(user: User, length: int, idle: bool) -> str:
    return uploads.keep_record(user, json.dumps(_big.big_record(length, idle)).encode()).pk
