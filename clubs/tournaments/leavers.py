"""Takes out entrants who withdraw, or lose their account or their place in the club."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.locks import lock_ahead
from accounts.models import User
from clubs.models import Club, Entry, Tournament
from clubs.tournaments.queries import leavers_still_seated
from games.lobby import arranged
from games.models import Game


@transaction.atomic
def take_out(user: User, tournaments: QuerySet[Tournament], because: Entry.Left) -> None:
    """Takes the user out of the tournaments.

    It is safe under any lock, since it leaves their games to the background job.
    """
    entered = tournaments.filter(pk__in=user.entries.values("tournament"), ended_at=None)
    locked = lock_ahead(entered.filter(status=Tournament.Status.OPEN))
    user.entries.filter(tournament__in=locked).delete()
    playing = user.entries.filter(tournament__in=entered, left_at=None)
    playing.update(left_at=timezone.now(), left_because=because)


def resign_their_games(tournament: Tournament) -> None:
    leavers = leavers_still_seated().filter(tournament=tournament).select_related("user")
    for entry in leavers.order_by("left_at"):
        arranged.withdraw(entry.user, Game.objects.filter(group=tournament.group))


def on_account_closed(user: User, **_: object) -> None:
    take_out(user, Tournament.objects.all(), Entry.Left.ACCOUNT_CLOSED)


def on_suspension(user: User, **_: object) -> None:
    """Takes a suspended user out of begun tournaments. Later entries stand until their draw."""
    begun = Tournament.objects.exclude(status=Tournament.Status.OPEN)
    take_out(user, begun, Entry.Left.ACCOUNT_CLOSED)


def on_member_left(club: Club, user: User, **_: object) -> None:
    take_out(user, Tournament.objects.filter(club=club), Entry.Left.LEFT_CLUB)
