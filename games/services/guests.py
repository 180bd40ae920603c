"""Handing a guest's games to the account that they sign up or sign in as."""

from django.db.models import F

from accounts.models import MailTopic, User
from games.models import Block, Game, Status
from games.selectors._heirs import barred_games
from games.services import lobby, moderation, results, uploads
from games.services._confirming import rate_after_all, release_holds
from games.services._many_games import refresh_pages
from games.services.leaving import leave_all_games
from games.services.notices import notify


def take_over_games(guest: User, user: User, **_: object) -> None:
    """Gives `user` the guest's seats. A game that they couldn't have joined, the guest leaves."""
    refresh_pages(Game.objects.filter(players__user=guest))
    seats = guest.seats.exclude(game__in=barred_games(guest, user, lobby.MAX_GAMES_A_USER))
    games = Game.objects.filter(pk__in=list(seats.values_list("game", flat=True)))
    games.filter(creator=guest).update(creator=user)
    guest.seats.filter(game__in=games).update(user=user)
    guest.maps.exclude(copy__in=user.maps.values("copy")).update(owner=user)
    waiting = games.filter(status=Status.RUNNING, autopilot="")
    for game in waiting.filter(players__user=user, players__seat=F("seat")):
        notify(game, [user], MailTopic.TURN)
    results.hand_over(guest, user)
    leave_all_games(guest)
    rate_after_all(user)
    release_holds(user)
    uploads.adopt(guest, user)
    guest.reviews.update(asked_by=user)
    guest.messages_left_behind.update(former_author=user)
    guest.lost_seats.exclude(game__in=user.lost_seats.values("game")).update(user=user)
    user.lost_seats.filter(game__players__user=user).delete()
    asked_already = user.invitations.values("game")
    guest.invitations.exclude(game__in=asked_already).update(invitee=user)
    for block in Block.objects.filter(blocked=guest).exclude(blocker=user):
        moderation.block(block.blocker, user)
        block.delete()
