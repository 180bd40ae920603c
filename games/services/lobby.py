"""Making a game, filling its seats and starting it."""

import random
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import MailTopic, User
from accounts.rate_limits import Limit
from games import bots
from games.engine.errors import Refusal
from games.engine.rules import house_rules_to_json
from games.engine.setup import new_game
from games.models import Ending, Game, Player, Status, Unrated
from games.models._setup import Setup as Setup
from games.models.game import (
    LONGEST_TURN,
    MAX_TITLE_LENGTH,
    SHORTEST_TURN,
    new_link_key,
)
from games.selectors._blocks import is_kept_out
from games.selectors._built_in import is_built_in
from games.selectors._seats import live_seats
from games.selectors.access import may_see
from games.services import _holds, _placing, endings, turns
from games.services._tidings import tell
from games.services.locking import locked, seated
from games.services.notices import notify
from games.services.texts import clean_text
from games.store._openings import opening_of
from games.store._tidings import Kind, Tiding
from games.store.boards import keep_copy, start_of
from games.store.table import Table

MAX_GAMES_A_USER = 200
NEW_GAMES = Limit("new-games", 60, timedelta(hours=1), "You have made a lot of games just now.")
SHORTEST_TURN_WITH_ABSENCE = timedelta(hours=12)


def create_game(user: User, setup: Setup) -> Table:
    """The user takes a seat. With bots in all the others, the game starts at once."""
    with transaction.atomic(), locked(new_game_row(user, setup).pk) as table:
        for level in setup.bots:
            table.add_player(Player(bot=level))
        _seat(table, user)
    return table


def check_setup(setup: Setup) -> str:
    """Checks all that doesn't depend on the map, and gives the title as it would be kept."""
    if len(setup.bots) >= setup.seats:
        raise Refusal("too_many_bots", "One seat is yours, so bots can't fill them all.")
    if not set(setup.bots) <= set(bots.LEVELS):
        raise Refusal("no_such_bot", f"A bot's level is one of {', '.join(bots.LEVELS)}.")
    if not SHORTEST_TURN <= setup.turn_time <= LONGEST_TURN:
        raise Refusal("turn_time", "The time per turn must be from 10 minutes to 7 days.")
    return " ".join(clean_text(setup.title, "A title", MAX_TITLE_LENGTH).split())


def new_game_row(user: User, setup: Setup) -> Game:
    """A game with nobody in it yet, for the caller's transaction to fill."""
    title = check_setup(setup)
    start = new_game(setup.board, setup.seats, setup.rules)
    copy = keep_copy(setup.board)
    unrated_because = _why_unrated(setup)
    return Game.objects.create(
        creator=user,
        title=title,
        is_public=setup.is_public,
        seats=setup.seats,
        map=copy,
        map_key=setup.board.id if is_built_in(setup.board) else "",
        house_rules=house_rules_to_json(setup.rules),
        rules_version=setup.rules.version,
        opening=opening_of(start),
        turn_time=setup.turn_time,
        allows_absence=setup.allows_absence and setup.turn_time >= SHORTEST_TURN_WITH_ABSENCE,
        stand_ins=setup.stand_ins,
        rated=not unrated_because,
        unrated_because=unrated_because,
        due_at=timezone.now(),
    )


def join(game_id: str, user: User, key: str = "") -> Table:
    """`key` is that of the invitation link. Joining twice is joining once."""
    with locked(game_id) as table:
        if not may_see(table, user.pk, key):
            raise Game.DoesNotExist
        if table.player_of(user.pk) is None:
            check_open(table)
            if is_kept_out(table, user.pk):
                raise Refusal("blocked", "You can't join this game.")
            _holds.claim_seat(table, user, key)
            _seat(table, user)
    return table


def leave(game_id: str, user: User) -> Table:
    """The next person to have joined takes over as creator; the last one out closes the game."""
    with locked(game_id) as table:
        player = seated(table, user)
        check_open(table)
        unseat(table, player)
    return table


def unseat(table: Table, player: Player) -> None:
    others = [each.user for each in table.players if each.user and each is not player]
    if not others:
        endings.abandon(table, Ending.CANCELLED, by=player.user)
        return
    if table.game.creator_id == player.user_id:
        table.game.creator = others[0]
    table.remove_player(player)
    tell(table, table.players, Tiding(Kind.SEAT_GIVEN_UP, player.user_id))


def cancel(game_id: str, user: User) -> Table:
    with locked(game_id) as table:
        seated(table, user)
        check_open(table)
        if table.game.creator_id != user.pk:
            raise Refusal("not_creator", "Only the game's creator can cancel it. You can leave it.")
        endings.abandon(table, Ending.CANCELLED, by=user)
    return table


def share(game_id: str, user: User, shared: bool = True) -> Table:
    """Makes the link by which anyone may watch a game by invitation, or revokes it."""
    with locked(game_id) as table:
        seated(table, user)
        if not table.has_started:
            raise Refusal("not_started", "A game can be shared once it has started.")
        if shared and not (table.game.share_key or table.game.is_public):
            tell(table, table.players, Tiding(Kind.SHARED, user.pk))
        table.game.share_key = (table.game.share_key or new_link_key()) if shared else ""
    return table


def check_room_for(user: User) -> None:
    # The lock keeps racing requests from passing the limit together.
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if live_seats(user).count() >= MAX_GAMES_A_USER:
        raise Refusal(
            "too_many_games", f"You are in {MAX_GAMES_A_USER} games, the most at one time."
        )


def set_up(table: Table) -> None:
    """Seats the players in the order that they are in, before an empty board."""
    game = table.game
    for seat, player in enumerate(table.players):
        player.seat, player.reserve = seat, game.turn_time
    game.status, game.started_at = Status.RUNNING, timezone.now()
    table.lay_out(start_of(game))


def _why_unrated(setup: Setup) -> str:
    if setup.bots:
        return Unrated.BOT
    if not is_built_in(setup.board):
        return Unrated.MAP
    return Unrated.PRICES if setup.rules.house_prices else ""


def _seat(table: Table, user: User) -> None:
    check_room_for(user)
    table.add_player(Player(user=user))
    if len(table.players) == table.game.seats:
        _start(table)


def _start(table: Table) -> None:
    random.SystemRandom().shuffle(table.players)
    set_up(table)
    people = [player.user for player in table.players if player.user]
    if any(person.is_guest for person in people):
        _placing.unrate(table.game, Unrated.GUEST)
    if len(people) > 1:
        notify(table.game, people, MailTopic.START)
    turns.begin(table)


def check_open(table: Table) -> None:
    if table.game.status != Status.OPEN:
        what = "has already started" if table.has_started else "was closed before it started"
        raise Refusal("not_open", f"This game {what}.")
