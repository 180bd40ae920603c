"""Moves a guest's games to the account that they sign up or sign in as."""

from django.db.models import F, Q, QuerySet

from accounts.models import MailTopic, User
from games.history import uploads
from games.lobby import seating
from games.lobby.guest_seats import rate_after_all, release_holds
from games.lobby.leaving import leave_all_games
from games.models import Block, Game, LostSeat, Player, Status
from games.play.notify import notify
from games.players import blocking
from games.ratings import results
from games.store.access import blocked_either_way_ids
from games.store.locking import refresh_pages
from games.store.seats import games_of, live_seats


def transfer_games(guest: User, user: User, **_: object) -> None:
    """Gives `user` the guest's seats. A game that they couldn't have joined, the guest leaves."""
    refresh_pages(_games_of(guest))
    barred = barred_games(guest, user, seating.MAX_GAMES_A_USER)
    games = Game.objects.filter(pk__in=_ids(_games_of(guest).exclude(pk__in=barred)))
    games.filter(creator=guest).update(creator=user)
    guest.seats.filter(game__in=games).update(user=user)
    guest.companions.filter(seats__game__in=games).update(owner=user)
    guest.editions.update(owner=user)
    waiting = games.filter(status=Status.RUNNING, autopilot="")
    kept = Q(players__user=user) | Q(players__user__owner=user)
    for game in waiting.filter(kept, players__seat=F("seat")):
        notify(game, [game.players.get(seat=game.seat).user], MailTopic.TURN)
    results.transfer_results(guest, user)
    leave_all_games(guest)
    rate_after_all(user)
    release_holds(user)
    uploads.adopt(guest, user)
    guest.reviews.update(asked_by=user)
    guest.messages_left_behind.update(former_author=user)
    guest.private_messages_written.filter(game__in=games).update(writer=user)
    guest.private_messages_received.filter(game__in=games).update(reader=user)
    guest.lost_seats.exclude(game__in=user.lost_seats.values("game")).update(user=user)
    user.lost_seats.filter(game__players__user=user).delete()
    asked_already = user.invitations.values("game")
    guest.invitations.exclude(game__in=asked_already).update(invitee=user)
    for block in Block.objects.filter(blocked=guest).exclude(blocker=user):
        blocking.block(block.blocker, user)
        block.delete()


def barred_games(guest: User, user: User, most_games: int) -> set[str]:
    """Gives the guest's games that the user couldn't have joined."""
    games = _games_of(guest)
    live = games.filter(status__in=(Status.OPEN, Status.RUNNING))
    barred = _ids(games.filter(players__user=user))
    closed = (
        Q(players__user__in=blocked_either_way_ids(user.pk) - {guest.pk}) if user.is_active else Q()
    )
    barred += _ids(live.filter(closed))
    barred += _ids(live.filter(lost_seats__user=user, lost_seats__why=LostSeat.Why.UNSEATED))
    room = max(0, most_games - len(games_of(live_seats(user))))
    return {*barred, *_ids(live.exclude(pk__in=barred).order_by("created_at"))[room:]}


def _games_of(guest: User) -> QuerySet[Game]:
    seats = Player.objects.filter(Q(user=guest) | Q(user__owner=guest))
    return Game.objects.filter(pk__in=seats.values("game"))


def _ids(games: QuerySet[Game]) -> list[str]:
    return list(games.values_list("pk", flat=True))
