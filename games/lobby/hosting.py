"""What the host, who is the game's `creator`, can do before the start."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django.db.models import Q

from accounts.models import MailTopic, User
from games import bots
from games.engine.errors import Refusal
from games.engine.setup import SEAT_COUNTS, seat_counts
from games.lobby import game_settings, lost_seats, seating
from games.models import LostSeat, Player
from games.models.game import new_link_key
from games.models.setup import Setup
from games.play.seat_notice_text import REACHED_THEM
from games.play.seat_notices import tell
from games.store.access import is_kept_out
from games.store.held_seats import unanswered
from games.store.locking import locked, seated
from games.store.seat_notices import SeatNotice, SeatNoticeKind
from games.store.table import Table
from languages.messages import Message


def unseat(game_id: str, host: User, player_id: int) -> Player:
    with _as_host(game_id, host) as table:
        player = next((each for each in table.players if each.pk == player_id), None)
        if player is None:
            raise Refusal("not_seated", "That player has left already.")
        if player.user_id == host.pk:
            raise Refusal("self", "To give up your own seat, leave the game.")
        put_out(table, player)
    return player


def put_out(table: Table, player: Player) -> None:
    """Unseats a player.

    It reads alike whether or not a block is behind it, since nobody is told of a block.
    """
    others = [each for each in table.players if each.keeper_id != table.game.creator_id]
    if player.user and not player.is_companion:
        lost_seats.record(table, player.user, LostSeat.Why.UNSEATED)
        # Those that they sent go too, or they would go on holding the host's seats.
        theirs = Q(invitee=player.user, address="") | Q(inviter=player.user)
        table.game.invitations.filter(theirs).delete()
    tell(
        table, others, SeatNotice(SeatNoticeKind.UNSEATED, player.user_id, is_mailed=not player.bot)
    )
    seating.vacate(table, player)


def let_back_in(game_id: str, host: User, user_id: int) -> None:
    with _as_host(game_id, host) as table:
        table.game.lost_seats.filter(user=user_id).delete()
        table.touch()


def add_bot(game_id: str, host: User, level: str) -> Table:
    if level not in bots.LEVELS:
        raise Refusal(
            "no_such_bot", "A bot's level is one of {levels}.", levels=", ".join(bots.LEVELS)
        )
    with _as_host(game_id, host) as table:
        seated(table, host)  # or bots could fill every seat
        if not game_settings.seats_free(table):
            raise Refusal("seats_held", "The free seats are held. Take back an invitation first.")
        table.add_player(Player(bot=level))
        game_settings.rate_afresh(table)
        tell(table, table.players, SeatNotice(SeatNoticeKind.BOT_SEATED, host.pk, level))
        seating.start_if_full(table)
    return table


def start_now(game_id: str, host: User, players: int | None = None) -> Table:
    """Starts the game with those who are seated.

    `players` is how many the host saw at the table.
    """
    with _as_host(game_id, host) as table:
        count, setup = len(table.players), game_settings.setup_of(table)
        if players not in (None, count):
            raise Refusal("stale", "Someone has joined or left. Check the players, then start.")
        if count < min(SEAT_COUNTS):
            raise Refusal("alone", "A game needs two players. Wait for someone, or add a bot.")
        if count not in seat_counts(setup.board):
            raise Refusal(
                "map_unsuited",
                Message(
                    "This map isn't for {count} player. Add a bot, or change the settings.",
                    "This map isn't for {count} players. Add a bot, or change the settings.",
                    count=count,
                ),
            )
        _tell_those_awaited(table)
        game_settings.write(table, replace(setup, seats=count))
        tell(
            table, table.players, SeatNotice(SeatNoticeKind.STARTED_SHORT, host.pk, is_mailed=False)
        )
        seating.start_if_full(table)
    return table


def change_settings(game_id: str, host: User, setup: Setup) -> Table:
    """Changes the settings, and proposes those that the others seated must agree to.

    It replaces an earlier proposal.
    """
    with _as_host(game_id, host) as table:
        old = game_settings.setup_of(table)
        if setup.seats < len(table.players):
            raise Refusal(
                "too_few_seats",
                Message(
                    "{count} seat is taken. Remove a player first.",
                    "{count} seats are taken. Remove a player first.",
                    count=len(table.players),
                ),
            )
        if setup.seats < len(table.players) + game_settings.seats_held(table):
            raise Refusal(
                "seats_held",
                "That leaves no seat for someone you invited. Take back an invitation first.",
            )
        setup = replace(setup, bots=old.bots, companions=old.companions, has_clock=old.has_clock)
        # Those who are seated came on these terms.
        setup = replace(setup, allows_companions=old.allows_companions)
        if table.game.audience:
            setup = replace(setup, is_public=False)
        setup = game_settings.as_kept(setup, seating.check_setup(setup))
        game_settings.columns(setup)  # to refuse now what would be refused once all had agreed
        changes = game_settings.changes(old, setup)
        has_company = any(each.keeper_id not in (None, host.pk) for each in table.players)
        if has_company and any(change.needs_consent for change in changes):
            if (at_once := game_settings.without_consent(table, setup)) != old:
                game_settings.adopt(table, at_once, host.pk)
            _propose(table, host, setup, game_settings.changes_to_json(at_once, setup))
        elif changes:
            game_settings.adopt(table, setup, host.pk)
            seating.start_if_full(table)
        else:
            game_settings.drop(table, host.pk)
    return table


def answer(game_id: str, user: User, proposal: str, agree: bool) -> Table:
    """Records a yes or no to the proposed settings whose id is `proposal`. One no drops them."""
    with locked(game_id) as table:
        seating.check_seated_or_host(table, user)
        player, game = table.player_of(user.pk), table.game
        seating.check_open(table)
        if not proposal or game.proposed_settings.get("id") != proposal:
            raise Refusal("stale", "Those settings are no longer being suggested.")
        if not agree:
            game_settings.drop(table, user.pk)
        elif player and player in game_settings.yet_to_agree(table):
            game.proposed_settings["agreed"].append(player.pk)
            game_settings.settle(table, user.pk)
            seating.start_if_full(table)
    return table


@contextmanager
def _as_host(game_id: str, user: User) -> Iterator[Table]:
    with locked(game_id) as table:
        seating.check_seated_or_host(table, user)
        seating.check_open(table)
        if table.game.creator_id != user.pk:
            raise Refusal("not_creator", "Only the host can do that.")
        yield table


def _propose(table: Table, host: User, setup: Setup, changes: list[list[Any]]) -> None:
    stored = game_settings.to_json(setup)
    if table.game.proposed_settings.get("setup") != stored:
        agreed = [player.pk for player in table.players if player.user_id == host.pk]
        proposal = {"id": new_link_key(), "setup": stored, "changes": changes, "agreed": agreed}
        table.game.proposed_settings = proposal
        tell(table, table.players, SeatNotice(SeatNoticeKind.SETTINGS_PROPOSED, host.pk, changes))


def _tell_those_awaited(table: Table) -> None:
    """Tells invited people that the game started without them.

    Only those who were invited by mail get a mail, so that the limits on invitations hold.
    """
    asked = table.game.notices.filter(REACHED_THEM, topic=MailTopic.INVITATION)
    mailed = set(asked.values_list("user", flat=True))
    awaited = {each.invitee for each in unanswered(table) if each.holds_a_seat}
    for user in awaited:
        if user and not table.player_of(user.pk) and not is_kept_out(table, user.pk):
            lost_seats.record(table, user, LostSeat.Why.STARTED, is_mailed=user.pk in mailed)
