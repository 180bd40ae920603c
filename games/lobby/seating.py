"""Makes a game, fills its seats and starts it."""

import random
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.guests import counted_together
from accounts.models import MailTopic, User
from accounts.rate_limits import Limit
from games import bots
from games.engine.errors import Refusal
from games.lobby import game_settings, lost_seats
from games.lobby.companions import brought_before, seat_companion
from games.lobby.game_settings import mark_of
from games.lobby.lost_seats import came_too_late
from games.models import Ending, Game, Player, Status, Unrated
from games.models.game import (
    LONGEST_TURN,
    MAX_LABEL_LENGTH,
    MAX_TITLE_LENGTH,
    SHORTEST_TURN,
    new_link_key,
)
from games.models.setup import GameGroup, Setup
from games.play import endings, turns
from games.play.notify import notify
from games.play.seat_notices import tell, tell_host_of_free_seat
from games.ratings import placing
from games.store.access import hosts_without_seat, is_kept_out, may_see, seatless_host
from games.store.boards import start_of
from games.store.held_seats import held_against, meant_for
from games.store.locking import locked, seated
from games.store.refusals import clean_text
from games.store.seat_notices import SeatNotice, SeatNoticeKind
from games.store.seats import all_live_seats, keepers
from games.store.table import Table
from languages.messages import Message
from languages.times import duration

MAX_GAMES_A_USER = 200
NEW_GAMES = Limit(
    "new-games", 60, timedelta(hours=1), Message("You have made a lot of games just now.")
)


def create_game(user: User, setup: Setup, belonging: GameGroup | None = None) -> Table:
    """Makes a game and seats the user. With bots in all the other seats, it starts at once."""
    with transaction.atomic(), locked(new_game_row(user, setup, belonging).pk) as table:
        for level in setup.bots:
            table.add_player(Player(bot=level))
        seat_user(table, user, setup.companions)
    return table


def check_setup(setup: Setup) -> str:
    """Checks all that doesn't depend on the map, and gives the title as it would be kept."""
    if len(setup.bots) >= setup.seats:
        raise Refusal("too_many_bots", "One seat is yours, so bots can't fill them all.")
    if len(setup.bots) + len(setup.companions) >= setup.seats:
        raise Refusal("too_many_companions", "There aren't enough seats for everyone.")
    if not set(setup.bots) <= set(bots.LEVELS):
        raise Refusal(
            "no_such_bot", "A bot's level is one of {levels}.", levels=", ".join(bots.LEVELS)
        )
    if not SHORTEST_TURN <= setup.turn_time <= LONGEST_TURN:
        raise Refusal("turn_time", "The time per turn must be from 2 minutes to 7 days.")
    return " ".join(clean_text(setup.title, Message("A title"), MAX_TITLE_LENGTH).split())


def new_game_row(user: User, setup: Setup, belonging: GameGroup | None = None, **more: Any) -> Game:
    """Saves a game with nobody in it yet, for the caller's transaction to fill."""
    columns = game_settings.columns(game_settings.as_kept(setup, check_setup(setup)))
    if belonging:
        columns |= {
            "group": belonging.group,
            "group_label": belonging.label[:MAX_LABEL_LENGTH],
            "group_url": belonging.url,
            "slot": belonging.slot,
            "audience": belonging.audience,
            "is_public": setup.is_public and not belonging.audience,
        }
    return Game.objects.create(creator=user, due_at=timezone.now(), **columns, **more)


def join(
    game_id: str,
    user: User,
    key: str = "",
    terms: str = "",
    companions: Sequence[str] | None = None,
) -> Table:
    """Seats the user, unless they are seated already.

    `key` is that of the invitation link, and `terms` the mark of the settings that they were shown.
    `companions` names others on their device. By default, a rematch has those of the game before.
    """
    with locked(game_id) as table:
        is_late = table.has_started and came_too_late(table.game, user.pk, key)
        if not (is_late or may_see(table, user.pk, key)):
            raise Game.DoesNotExist
        if table.player_of(user.pk) is None:
            if table.has_started:
                raise Refusal("not_open", "This game is full: it has already started.")
            check_open(table)
            if is_kept_out(table, user.pk):
                raise Refusal("blocked", "You can't join this game.")
            if terms and terms != mark_of(table.game):
                raise Refusal(
                    "stale", "The host has changed the settings. Read them again, then join."
                )
            if companions is None:
                companions = brought_before(table.game, user.pk)
            if companions and not table.game.allows_companions:
                raise Refusal("no_companions", "In this game, each player needs their own device.")
            claim_seat(table, user, key)
            seat_user(table, user, companions)
    return table


def leave(game_id: str, user: User) -> Table:
    """Gives up the user's seat before the start.

    If they were the host, the next person to have joined takes over. The last one out closes the
    game.
    """
    with locked(game_id) as table:
        player = seated(table, user)
        check_open(table)
        give_up_seat(table, player)
    return table


def give_up_seat(table: Table, player: Player) -> None:
    others = keepers(table.players) - {player.keeper_id}
    if not others and table.player_of(table.game.creator_id):  # or else its host has no seat
        endings.abandon(table, Ending.CANCELLED, by=player.user)
        return
    tell(table, table.players, SeatNotice(SeatNoticeKind.SEAT_GIVEN_UP, player.user_id))
    tell_host_of_free_seat(table)
    vacate(table, player)


def cancel(game_id: str, user: User) -> Table:
    with locked(game_id) as table:
        check_seated_or_host(table, user)
        check_open(table)
        if table.game.creator_id != user.pk:
            raise Refusal("not_creator", "Only the host can cancel it. You can leave it.")
        endings.abandon(table, Ending.CANCELLED, by=user)
    return table


def share(game_id: str, user: User, shared: bool = True) -> Table:
    """Makes the link by which anyone may watch a game by invitation, or revokes it."""
    with locked(game_id) as table:
        seated(table, user)
        if not table.has_started:
            raise Refusal("not_started", "A game can be shared once it has started.")
        if table.game.audience:
            raise Refusal("members_only", "This game is private, so it can't be shared.")
        if shared and not (table.game.share_key or table.game.is_public):
            tell(table, table.players, SeatNotice(SeatNoticeKind.SHARED, user.pk))
            table.game.share_language = user.language
        table.game.share_key = (table.game.share_key or new_link_key()) if shared else ""
    return table


def check_room_for(user: User) -> None:
    # The lock keeps racing requests from passing the limit together.
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    together = counted_together(user).values("pk")
    people = together.union(User.objects.filter(owner__in=together).values("pk"))
    games = all_live_seats().filter(user__in=people).values("game").distinct()
    if games.count() >= MAX_GAMES_A_USER:
        if user.network:
            why = Message(
                "Guests on your network are in {count} game, the most at one time.",
                "Guests on your network are in {count} games, the most at one time.",
                count=MAX_GAMES_A_USER,
            )
        else:
            why = Message(
                "You are in {count} game, the most at one time.",
                "You are in {count} games, the most at one time.",
                count=MAX_GAMES_A_USER,
            )
        raise Refusal("too_many_games", why)


def set_up(table: Table) -> None:
    """Seats the players in the order that they are in, before an empty board."""
    game = table.game
    for seat, player in enumerate(table.players):
        player.seat, player.reserve = seat, game.turn_time
    game.status, game.started_at = Status.RUNNING, timezone.now()
    table.lay_out(start_of(game))


def check_seated_or_host(table: Table, user: User) -> None:
    if not hosts_without_seat(table, user.pk):
        seated(table, user)


def vacate(table: Table, player: Player) -> None:
    """Empties a seat, and those of its player's companions.

    A proposal goes with the host who made it, and stops waiting for anyone else.
    """
    going = table.kept_by(player.user_id) or [player]
    for each in going:
        lost_seats.leave_chat_behind(each)
        table.remove_player(each)
    if any(each.bot or each.is_companion for each in going):
        game_settings.rate_afresh(table)
    if table.game.creator_id == player.user_id:
        new_host, table.game.creator = next(
            (each, each.user) for each in table.players if each.user and not each.is_companion
        )
        tell(table, [new_host], SeatNotice(SeatNoticeKind.NOW_HOST))
        game_settings.drop(table, None)
    game_settings.settle(table, None)
    start_if_full(table)


def start_if_full(table: Table) -> None:
    if len(table.players) == table.game.seats:
        _start(table)


def seat_user(table: Table, user: User, companions: Sequence[str] = ()) -> None:
    """Seats the user, and with them the other people on their device."""
    check_room_for(user)
    table.add_player(Player(user=user))
    for name in companions:
        seat_companion(table, user, name)
    start_if_full(table)


def _start(table: Table) -> None:
    table.game.proposed_settings = {}
    random.SystemRandom().shuffle(table.players)
    set_up(table)
    people = [player.user for player in table.players if player.user]
    if any(person.is_guest for person in people):
        placing.unrate(table.game, Unrated.GUEST)
    if len(keepers(table.players)) > 1:
        notify(table.game, [*people, seatless_host(table)], MailTopic.START)
    turns.begin(table)


def check_open(table: Table) -> None:
    if table.game.status != Status.OPEN:
        if table.has_started:
            raise Refusal("not_open", "This game has already started.")
        raise Refusal("not_open", "This game was closed before it started.")


def claim_seat(table: Table, user: User, key: str) -> None:
    """Uses up the user's invitations, or refuses if the free seats are all held for others."""
    if until := held_against(table, user.pk, key):
        raise Refusal(
            "seats_held",
            "The free seats are held for people who were invited. "
            "If they don't come, one becomes free in {duration}.",
            duration=duration(until - timezone.now()),
        )
    theirs = meant_for(table.game, user.pk, key)
    theirs.filter(address="").update(held_until=None, declined=False)
    theirs.exclude(address="").delete()
