"""Carries out and logs what staff do about a tournament."""

from accounts.models import User
from clubs.locking import locked_tournament
from clubs.models import Tournament
from clubs.tournaments import seasons, tournament_changes
from games.engine.errors import Refusal
from games.models import StaffAction
from games.models.moderation import MAX_REASON_LENGTH
from games.store.refusals import clean_text

LOG_LABELS = {"remove_name": "Renamed a tournament", "call_off": "Called off a tournament"}


def moderate(staff: User, tournament_id: str, action: str, reason: str) -> None:
    reason = clean_text(reason, "A reason", MAX_REASON_LENGTH)
    with locked_tournament(tournament_id) as tournament:
        plain_name = f"Tournament {tournament.pk}"
        if action == "call_off" and not tournament.is_over:
            seasons.call_off(tournament, Tournament.CalledOff.STAFF)
        elif action != "remove_name" or tournament.name == plain_name:
            raise Refusal("stale", "That can’t be done, or was done already.")
        StaffAction.objects.create(
            staff=staff,
            kind=LOG_LABELS[action],
            user=tournament.organiser,
            reason=reason,
            detail=f"{tournament.group} {tournament.title}",
        )
    if action == "remove_name":  # outside the lock, since it writes to games
        tournament_changes.rename(tournament_id, plain_name)
