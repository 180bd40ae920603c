"""What entrants are told. Each message is queued in the caller's transaction, and only once."""

from collections.abc import Iterable

from accounts.models import MailTopic, User
from clubs.models import Tournament
from clubs.selectors._standings import Standings
from clubs.services import _news
from games.services._bulletins import announce


def started(tournament: Tournament) -> None:
    words = f"{tournament.title} has started", "All your games are under way."
    _tell(tournament, _entrants(tournament), "started", *words)
    _tell_club(tournament, "started", words[0])


def final_started(tournament: Tournament, user_ids: Iterable[int]) -> None:
    subject = f"You are in the final of {tournament.title}"
    _tell(tournament, user_ids, "final", subject, "Its games are under way.")


def finished(tournament: Tournament, standings: Standings, next_season: Tournament | None) -> None:
    winners = " and ".join(row.name for row in standings.winners) or "Nobody"
    subject, text = f"{tournament.title} is over", f"{winners} won.{_about(next_season)}"
    _tell(tournament, _entrants(tournament), "finished", subject, text, MailTopic.END)
    _tell_club(tournament, "finished", subject, text)


def called_off(tournament: Tournament, next_season: Tournament | None) -> None:
    subject = f"{tournament.title} was called off"
    text = f"That is because {tournament.get_called_off_because_display()}.{_about(next_season)}"
    _tell(tournament, _entrants(tournament), "called-off", subject, text, MailTopic.END)


def left_out(tournament: Tournament, user_ids: Iterable[int]) -> None:
    subject = f"{tournament.title} has started without you"
    _tell(tournament, user_ids, "left-out", subject, "You are in too many games to take on more.")


def last_call(season: Tournament, user_ids: Iterable[int]) -> None:
    subject, text = f"{season.title} starts soon", "Confirm your place to play in it."
    _tell(season, user_ids, "last-call", subject, text, MailTopic.INVITATION)


def _about(next_season: Tournament | None) -> str:
    return f" Season {next_season.season} is open: confirm your place." if next_season else ""


def _entrants(tournament: Tournament) -> Iterable[int]:
    return tournament.entries.filter(left_at=None).values_list("user", flat=True)


def _tell(
    tournament: Tournament,
    user_ids: Iterable[int],
    what: str,
    subject: str,
    text: str,
    topic: MailTopic = MailTopic.START,
) -> None:
    users, url = User.objects.filter(pk__in=user_ids), tournament.get_absolute_url()
    announce(users, f"{tournament.group}:{what}", subject, text, url, topic=topic)


def _tell_club(tournament: Tournament, what: str, headline: str, text: str = "") -> None:
    if tournament.club:
        occasion, url = f"{tournament.group}:{what}", tournament.get_absolute_url()
        _news.announce(tournament.club, occasion, headline, text, url)
