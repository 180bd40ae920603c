"""Deleting an account. The log names seats, so the other players' games stay whole."""

from django.db import transaction
from django.db.models import F, Q

from accounts.erasure import blank_account
from accounts.models import User
from games.models import Block, Game, Message
from games.services.leaving import leave_all_games
from games.services.uploads import discard


def delete_account(user: User) -> None:
    discard(user.records.all())
    with transaction.atomic():
        Game.objects.filter(players__user=user).update(revision=F("revision") + 1)
        Message.objects.filter(author__user=user).update(text="")
        Block.objects.filter(Q(blocker=user) | Q(blocked=user)).delete()
        user.seats.update(notes="")
        user.invitations.update(declined=True)
        for belongings in (user.vacations, user.maps, user.api_tokens):
            belongings.all().delete()
        blank_account(user)
    leave_all_games(user)
