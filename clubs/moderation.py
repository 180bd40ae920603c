"""Reports a club, and carries out and logs what staff do about it."""

from django.db import transaction

from accounts.models import User
from clubs import club_changes, members, notices
from clubs.locking import check_open, locked
from clubs.models import Club, ClubReport
from games.engine.errors import Refusal
from games.lobby import arranged
from games.models import Report, StaffAction
from games.models.moderation import MAX_REASON_LENGTH
from games.players.blocking import REPORTS
from games.store.refusals import clean_text, spend_or_refuse
from languages.messages import Message

MAX_COMPLAINT_LENGTH = MAX_REASON_LENGTH - 100  # the rest names the club

# The staff's log shows a kind that `games` doesn't know as it is stored, in 24 characters at most.
LOG_LABELS = {
    "remove_words": "Removed a club’s words",
    "unlist": "Kept a club private",
    "allow_listing": "Let a club be listed",
    "remove_member": "Removed a club’s member",
    "remove_map": "Removed a club’s map",
    "close": "Closed a club",
}


@transaction.atomic
def report(user: User, club: Club, reason: str) -> None:
    """Files a report on the club under its organiser's name. Sent twice, it is kept once."""
    if not (reason := clean_text(reason, Message("A report"), MAX_COMPLAINT_LENGTH).strip()):
        raise Refusal("empty", "Say what happened, so that staff know what to look for.")
    if (organiser := members.next_in_line(club)) is None:
        raise Refusal("closed", "This club is closed.")
    spend_or_refuse(REPORTS, user)
    made, _ = Report.objects.get_or_create(
        reporter=user,
        reported=organiser.user,
        reason=f"About the club “{club.name}”: {reason}",
        closed_at=None,
    )
    ClubReport.objects.get_or_create(report=made, defaults={"club": club})


def moderate(
    staff: User, club_id: str, action: str, reason: str, target: int | None = None
) -> None:
    """Carries out and logs a staff action. `target` is the id of the member or the shared map."""
    reason = clean_text(reason, "A reason", MAX_REASON_LENGTH)
    with locked(club_id, renames=action == "remove_words") as club:
        entry = StaffAction(staff=staff, reason=reason, detail=f"{club.audience} {club.name}")
        match action:
            case "remove_words":
                entry.detail += f": {club.about}" if club.about else ""
                club.name, club.about = f"Club {club.pk}", ""
                arranged.relabel(club.audience, club.name)
                _tell_organisers(
                    club, Message("Staff removed the name and description of your club")
                )
            case "unlist" if not club.kept_private:
                club.is_listed, club.kept_private = False, True
                _tell_organisers(club, Message("Staff took your club off the list"))
            case "allow_listing" if club.kept_private:
                club.kept_private = False
                _tell_organisers(club, Message("Your club can be listed again"))
            case "remove_member" if theirs := club.memberships.filter(user=target or 0).first():
                entry.user = theirs.user
                members.put_out(club, theirs, by_staff=True)
            case "remove_map" if shared := club.editions.filter(pk=target or 0).first():
                entry.user, entry.detail = shared.edition.owner, f"{entry.detail}: {shared.edition}"
                shared.delete()
                _tell_organisers(club, Message("Staff removed an edition from your club"))
            case "close":
                check_open(club)
                club_changes.close_locked(club)
            case _:
                raise Refusal("stale", "That can't be done, or was done already.")
        club.save()
        entry.kind = LOG_LABELS[action]
        entry.save()


def _tell_organisers(club: Club, subject: Message) -> None:
    notices.tell(
        User.objects.filter(memberships__club=club, memberships__is_organiser=True),
        subject,
        [
            Message("This is about {club}.", club=club.display_name),
            Message("If you think that it is a mistake, ask the people who run the site."),
        ],
        club.get_absolute_url(),
    )
