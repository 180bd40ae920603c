"""Starts and manages games that another app, such as `clubs`, arranges for other people."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import Count, F, Q, QuerySet
from django.db.models.functions import Coalesce

from accounts.locks import lock_ahead
from accounts.models import MailChoice, MailTopic, User
from games.engine.errors import Refusal
from games.lobby import game_settings, invitations, leaving, seating
from games.models import Cause, Ending, Game, Invitation, Player, Status, Unrated
from games.models.game import MAX_LABEL_LENGTH
from games.models.setup import GameGroup, Setup
from games.play import endings, turns
from games.ratings import placing
from games.store.locking import change_each, locked, one_by_one
from games.store.seats import all_live_seats, live_seats
from games.store.table import Table
from languages.messages import Message


@transaction.atomic
def start_game(
    maker: User,
    players: Sequence[User],
    setup: Setup,
    belonging: GameGroup,
    *,
    stops_at: datetime | None = None,
    game_id: str | None = None,
) -> Game:
    """Starts a game with the players seated in this order.

    The caller announces it. A `game_id` makes it safe to repeat.
    """
    ids = {user.pk for user in players}
    if setup.bots or not len(ids) == len(players) == setup.seats:
        raise Refusal(
            "seats",
            Message(
                "This game takes {count} person, and no bots.",
                "This game takes {count} different people, and no bots.",
                count=setup.seats,
            ),
        )
    # The locks keep racing starts from passing the limit together, or making one game twice.
    people = User.objects.filter(pk__in=ids).order_by("pk").select_for_update(no_key=True)
    current = {user.pk: user for user in people}
    if game_id and (made := Game.objects.filter(pk=game_id).first()):
        return made
    if full := [current[pk] for pk, room in room_for(ids).items() if not room]:
        raise Refusal(
            "too_many_games",
            Message(
                "{name} is in {count} game, the most at one time.",
                "{name} is in {count} games, the most at one time.",
                name=full[0].display_name,
                count=seating.MAX_GAMES_A_USER,
            ),
        )
    named = {"id": game_id} if game_id else {}
    with locked(
        seating.new_game_row(maker, setup, belonging, stops_at=stops_at, **named).pk
    ) as table:
        for user in (current[each.pk] for each in players):
            table.add_player(Player(user=user, leaving=not user.is_active))
        seating.set_up(table)
        if any(user.is_guest for user in current.values()):
            placing.unrate(table.game, Unrated.GUEST)
        for player in table.players:
            if player.leaving:
                endings.mark_left(table, player)
        first = table.mover and table.mover.user
        turns.begin(table, quietly=not (first and _hears_only_of_turns(first)))
    return table.game


def room_for(user_ids: Iterable[int]) -> dict[int, int]:
    """Gives how many more games each user may enter. Their companions' games count too."""
    ids = list(user_ids)
    people = User.objects.filter(Q(pk__in=ids) | Q(owner__in=ids))
    seats = (
        all_live_seats().filter(user__in=people).annotate(keeper=Coalesce("user__owner", "user"))
    )
    taken = dict(seats.values_list("keeper").annotate(Count("game", distinct=True)))
    return {pk: max(0, seating.MAX_GAMES_A_USER - taken.get(pk, 0)) for pk in ids}


@transaction.atomic
def open_table(
    maker: User,
    setup: Setup,
    belonging: GameGroup,
    *,
    sits: bool = True,
    invitees: Sequence[User] = (),
) -> Game:
    """Opens a table and invites people to it. If one invitation is refused, no table is made."""
    with locked(seating.new_game_row(maker, setup, belonging).pk) as table:
        for level in setup.bots:
            table.add_player(Player(bot=level))
        if sits:
            seating.seat_user(table, maker)
        for invitee in dict.fromkeys(invitees):
            seating.check_open(table)
            invitations.invite_user(table, maker, invitee)
    return table.game


def withdraw(user: User, games: QuerySet[Game]) -> None:
    """Takes the user out of these games.

    They resign those under way, as soon as the rules allow, and give up their other seats.
    """
    seats = live_seats(user).filter(game__in=games.values("pk"), leaving=False)
    leaving.leave_each(seats, user, withdrew=True)


def shut_out(user: User, audience: str) -> None:
    """Removes someone who has left the audience from its open tables. Their running games go on."""
    tables = Game.objects.filter(audience=audience, status=Status.OPEN).exclude(audience="")

    def remove(table: Table) -> None:
        if table.game.status != Status.OPEN:
            return
        if table.game.invitations.filter(invitee=user).delete()[0]:
            table.touch()
        if player := table.player_of(user.pk):
            seating.give_up_seat(table, player)

    seated = tables.filter(players__user=user).values_list("pk", flat=True)
    asked = Invitation.objects.filter(game__in=tables, invitee=user).values_list("game", flat=True)
    change_each(sorted({*seated, *asked}), remove)


def change_host(games: QuerySet[Game], former: User, successor: User) -> None:
    """Gives `successor` the open tables that `former` hosts without a seat."""

    def change(table: Table) -> None:
        game = table.game
        if game.status == Status.OPEN and game.creator == former and not table.player_of(former.pk):
            game.creator = successor
            game_settings.drop(table, None)  # A proposal goes with the host who made it.
            table.touch()

    hosted = games.filter(status=Status.OPEN, creator=former)
    change_each(hosted.values_list("pk", flat=True), change)


def close_tables(games: QuerySet[Game]) -> None:
    def close(table: Table) -> None:
        if table.game.status == Status.OPEN:
            endings.abandon(table, Ending.CANCELLED)

    change_each(games.filter(status=Status.OPEN).values_list("pk", flat=True), close)


def call_off(games: QuerySet[Game]) -> None:
    """Ends the running games with no winner and no places, even one that can't be read."""
    running = games.filter(status=Status.RUNNING)
    for game_id in one_by_one(running.values_list("pk", flat=True)):
        with transaction.atomic():
            if game := running.filter(pk=game_id).select_for_update(no_key=True).first():
                endings.abandon_unread(game, Cause.CALLED_OFF)


@transaction.atomic
def relabel(group: str, label: str, url: str | None = None) -> None:
    games = Game.objects.filter(group=group).exclude(group="")
    lock_ahead(games)
    moved = {} if url is None else {"group_url": url}
    games.update(group_label=label[:MAX_LABEL_LENGTH], revision=F("revision") + 1, **moved)


def _hears_only_of_turns(user: User) -> bool:
    """Whether some channel tells the user of a turn, but of the start only later or never."""
    start, turn = MailTopic.START, MailTopic.TURN
    choices = list(MailChoice)  # the soonest first
    if choices.index(user.mail_choice(start)) > choices.index(user.mail_choice(turn)):
        return True
    return any(user.wants(turn, by) and not user.wants(start, by) for by in user.quiet_topics)


def games_of(audience: str) -> QuerySet[Game]:
    """Lists an audience's started games, newest first.

    The caller checks that the reader is in it.
    """
    games = Game.objects.filter(audience=audience, started_at__isnull=False).exclude(audience="")
    return games.order_by("-started_at", "pk")
