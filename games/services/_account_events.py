"""What the games do when something happens to an account."""

from django.db.models import F
from django.utils import timezone

from accounts.models import MailTopic, Outcome, User
from games.models import Game
from games.services._many_games import refresh_pages


def revoke_tokens(user: User, **_: object) -> None:
    user.api_tokens.all().delete()


def show_new_name(user: User, **_: object) -> None:
    refresh_pages(Game.objects.filter(players__user=user))


def send_what_still_waits(user: User, **_: object) -> None:
    """Mail that had nowhere to go falls due again. Its recheck drops what is no longer true."""
    user.notices.filter(
        outcome__in=[Outcome.REFUSED, Outcome.UNWANTED, Outcome.FAILED],
        topic__in=[MailTopic.TURN, MailTopic.OFFER, MailTopic.INVITATION],
        game__ended_at=None,
        seq=F("game__turn_seq"),
    ).update(due_at=timezone.now(), outcome="", settled_at=None, attempts=0)
