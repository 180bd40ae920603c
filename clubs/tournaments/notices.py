"""Words and queues the messages to entrants, each once and in the caller's transaction."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.dateformat import format as format_date

from accounts.models import MailTopic, User
from clubs import notices
from clubs.models import Tournament
from clubs.tournaments.standings import PoolTable, Row, Standings
from games.notices.general import announce
from languages.times import duration

_WINNERS_NAMED = 3
_MOVES = {1: " You go up a division.", 0: "", -1: " You go down a division."}


def opened(tournament: Tournament) -> None:
    """Announces a new tournament to its club. Members hear of one a day at most."""
    if (club := tournament.club) is None:
        return
    subject = f"{tournament.display_name} is open to enter"
    text = (
        f"It is for the members of {club.display_name}. "
        f"You can enter until {_when(tournament.starts_at)}, unless an organiser starts it early."
    )
    _tell_club(tournament, "opened", subject, text)
    members, url = notices.members_of(club, but=tournament.organiser), tournament.get_absolute_url()
    notices.tell(members, subject, text, url, f"{club.audience}:opened:{tournament.created_at:%F}")


def started(tournament: Tournament) -> None:
    subject = f"{tournament.display_name} has started"
    text = _under_way(tournament, tournament.pools_end_at)
    _tell(tournament, _entrants(tournament), "started", subject, text, "See your games")
    _tell_club(tournament, "started", subject, f"It ends by {_when(tournament.ends_at)}.")


def final_started(tournament: Tournament, user_ids: Iterable[int]) -> None:
    subject = f"You are in the final of {tournament.display_name}"
    text = _under_way(tournament, tournament.ends_at)
    _tell(tournament, user_ids, "final", subject, text, "See your games")


def finished(tournament: Tournament, standings: Standings, next_season: Tournament | None) -> None:
    subject, who_won = f"{tournament.display_name} is over", _who_won(standings.winners)
    winners = {row.user_id for row in standings.winners}
    by_words = defaultdict(list)  # by place in a pool, so that 500 entrants take few queries
    for user_id, own in _own_results(tournament, standings).items():
        won = user_id in winners
        words = own if won and len(winners) == 1 else f"{who_won} {own}"
        by_words[f"You won {tournament.display_name}" if won else subject, words].append(user_id)
    button = "See the results and confirm" if next_season else "See the results"
    for (headline, words), user_ids in by_words.items():
        text = f"{words}{_about(next_season)}"
        _tell(tournament, user_ids, "finished", headline, text, button, MailTopic.END)
    _tell_club(tournament, "finished", subject, f"{who_won}{_about(next_season)}")


def called_off(tournament: Tournament, next_season: Tournament | None) -> None:
    subject = f"{tournament.display_name} was called off"
    text = f"That is because {tournament.get_called_off_because_display()}.{_about(next_season)}"
    _tell(tournament, _entrants(tournament), "called-off", subject, text, "Open", MailTopic.END)
    _tell_club(tournament, "called-off", subject, text)


def left_out(tournament: Tournament, user_ids: Iterable[int]) -> None:
    subject = f"{tournament.display_name} has started without you"
    text = "With its games, you would have had too many games at once."
    _tell(tournament, user_ids, "left-out", subject, text, "Open")


def left_out_of_final(tournament: Tournament, user_ids: Iterable[int]) -> None:
    subject = f"You won your pool in {tournament.display_name}, but can’t play its final"
    text = "With the final’s games, you would have had too many games at once."
    _tell(tournament, user_ids, "no-final", subject, text, "Open")


def last_call(season: Tournament, user_ids: Iterable[int]) -> None:
    subject = f"Will you play in {season.display_name}?"
    text = (
        f"Confirm by {_when(season.starts_at)} to play in it. If you don’t want to play, do "
        "nothing."
    )
    _tell(season, user_ids, "last-call", subject, text, "Open the season", MailTopic.INVITATION)


def _under_way(tournament: Tournament, stops_at: datetime) -> str:
    return (
        "All your games have begun, and it may be your turn in some of them now. "
        f"You have {duration(tournament.turn_time)} for each turn, and clocks never stop. "
        f"If a game isn’t over by {_when(stops_at)}, it stops, and whoever is ahead comes first."
    )


def _own_results(tournament: Tournament, standings: Standings) -> dict[int, str]:
    kind = "division" if tournament.league_id else "pool"
    where = f" in your {kind}" if len(standings.pools) > 1 else ""
    found = {
        row.user_id: _result(row, where) + _what_the_lot_did(row, pool)
        for pool in standings.pools
        for row in pool.rows
    }
    if standings.final:
        found |= {row.user_id: _result(row, " in the final") for row in standings.final.rows}
    return {row.user_id: found[row.user_id] for row in standings.overall if not row.left}


def _result(row: Row, where: str) -> str:
    """Words a player's result. With no points it names no place, since all may share first."""
    did = f"came {ordinal(row.place)}" if row.points else "scored no points"
    return f"You {did}{where}.{_MOVES[row.move]}"


def _what_the_lot_did(row: Row, pool: PoolTable) -> str:
    if not row.by_lot:
        return ""
    level = [each for each in pool.rows if each.by_lot and each.points == row.points]
    ways = [way for move, way in ((1, "up"), (-1, "down")) if any(e.move == move for e in level)]
    question = f"who goes {' and who goes '.join(ways)}" if ways else "who played the final"
    return f" You were tied with someone, so a random draw decided {question}."


def _who_won(winners: Sequence[Row]) -> str:
    if len(winners) > _WINNERS_NAMED:
        return f"{len(winners)} players share first place."
    *others, last = [row.name for row in winners] or ["Nobody"]
    return f"{', '.join(others)} and {last} share first place." if others else f"{last} won."


def _about(season: Tournament | None) -> str:
    if season is None:
        return ""
    return f" To play in season {season.season}, confirm by {_when(season.starts_at)}."


def _when(moment: datetime) -> str:
    """Formats a time in UTC, since one text goes to people in many time zones."""
    return f"{format_date(moment.astimezone(UTC), 'j F Y, H:i')} UTC"


def _entrants(tournament: Tournament) -> Iterable[int]:
    return tournament.entries.filter(left_at=None).values_list("user", flat=True)


def _tell(
    tournament: Tournament,
    user_ids: Iterable[int],
    what: str,
    subject: str,
    text: str,
    button: str,
    topic: MailTopic = MailTopic.START,
) -> None:
    users, url = User.objects.filter(pk__in=user_ids), tournament.get_absolute_url()
    announce(users, f"{tournament.group}:{what}", subject, text, url, button=button, topic=topic)


def _tell_club(tournament: Tournament, what: str, headline: str, text: str) -> None:
    if tournament.club:
        occasion, url = f"{tournament.group}:{what}", tournament.get_absolute_url()
        notices.announce(tournament.club, occasion, headline, text, url)
