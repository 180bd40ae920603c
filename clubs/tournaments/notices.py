"""Words and queues the messages to entrants, each once and in the caller's transaction."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from accounts.models import MailTopic, User
from clubs import notices
from clubs.models import Tournament
from clubs.tournaments.places import ordinal
from clubs.tournaments.queries import stage_of
from clubs.tournaments.standings import PoolTable, Row, Standings
from games.notices.general import OPEN, Sentences, announce
from languages.messages import Message
from languages.times import Moment, duration, when

_WINNERS_NAMED = 3
_SEE_GAMES = Message("See your games")
_MOVES = {1: [Message("You go up a division.")], 0: [], -1: [Message("You go down a division.")]}
# By the table that is named, if there are several.
_PLACES = {
    # Translators: {place} is as in "3rd".
    "": Message("You came {place}."),
    # Translators: {place} is as in "3rd".
    "pool": Message("You came {place} in your pool."),
    # Translators: {place} is as in "3rd".
    "division": Message("You came {place} in your division."),
    # Translators: {place} is as in "3rd".
    "final": Message("You came {place} in the final."),
}
_NO_POINTS = {
    "": Message("You scored no points."),
    "pool": Message("You scored no points in your pool."),
    "division": Message("You scored no points in your division."),
    "final": Message("You scored no points in the final."),
}
# By whether one of those who were level goes up, and whether one goes down.
_LOTS = {
    (True, True): Message(
        "You were tied with someone, so a random draw decided who goes up and who goes down."
    ),
    (True, False): Message("You were tied with someone, so a random draw decided who goes up."),
    (False, True): Message("You were tied with someone, so a random draw decided who goes down."),
    (False, False): Message(
        "You were tied with someone, so a random draw decided who played the final."
    ),
}
_WHY_CALLED_OFF: dict[str, Message] = {
    Tournament.CalledOff.TOO_FEW: Message("That is because too few players entered."),
    # Translators: this follows "{tournament} was called off".
    Tournament.CalledOff.ORGANISER: Message("That is because its organiser cancelled it."),
    # Translators: this follows "{tournament} was called off".
    Tournament.CalledOff.STAFF: Message("That is because the site’s staff ended it."),
    # Translators: this follows "{tournament} was called off".
    Tournament.CalledOff.CLUB_CLOSED: Message("That is because its club was closed."),
}


def opened(tournament: Tournament) -> None:
    """Announces a new tournament to its club. Members hear of one a day at most."""
    if (club := tournament.club) is None:
        return
    subject = Message("{tournament} is open to enter", tournament=tournament.full_name)
    # Translators: "it" is a tournament.
    text = Message(
        "It is for the members of {club}. "
        "You can enter until {date_time}, unless an organiser starts it early.",
        club=club.display_name,
        date_time=_when(tournament.starts_at),
    )
    _tell_club(tournament, "opened", subject, text)
    members, url = notices.members_of(club, but=tournament.organiser), tournament.get_absolute_url()
    notices.tell(members, subject, text, url, f"{club.audience}:opened:{tournament.created_at:%F}")


def started(tournament: Tournament) -> None:
    subject = Message("{tournament} has started", tournament=tournament.full_name)
    text = _under_way(tournament, tournament.pools_end_at)
    _tell(tournament, _entrants(tournament), "started", subject, text, _SEE_GAMES)
    # Translators: "it" is a tournament.
    end = Message("It ends by {date_time}.", date_time=_when(tournament.ends_at))
    _tell_club(tournament, "started", subject, end)


def final_started(tournament: Tournament, user_ids: Iterable[int]) -> None:
    subject = Message("You are in the final of {tournament}", tournament=tournament.full_name)
    text = _under_way(tournament, tournament.ends_at)
    _tell(tournament, user_ids, "final", subject, text, _SEE_GAMES)


def finished(tournament: Tournament, standings: Standings, next_season: Tournament | None) -> None:
    subject = Message("{tournament} is over", tournament=tournament.full_name)
    you_won = Message("You won {tournament}", tournament=tournament.full_name)
    who_won, winners = _who_won(standings.winners), {row.user_id for row in standings.winners}
    alike = defaultdict(list)  # by place in a pool, so that 500 entrants take few queries
    for user_id, own in _own_results(tournament, standings).items():
        alike[user_id in winners, own].append(user_id)
    button = Message("See the results and confirm") if next_season else Message("See the results")
    for (won, own), user_ids in alike.items():
        first = [] if won and len(winners) == 1 else [who_won]
        text = [*first, *own.sentences(), *_about(next_season)]
        headline = you_won if won else subject
        _tell(tournament, user_ids, "finished", headline, text, button, MailTopic.END)
    _tell_club(tournament, "finished", subject, [who_won, *_about(next_season)])


def called_off(tournament: Tournament, next_season: Tournament | None) -> None:
    subject = Message("{tournament} was called off", tournament=tournament.full_name)
    text = [_WHY_CALLED_OFF[tournament.called_off_because], *_about(next_season)]
    _tell(tournament, _entrants(tournament), "called-off", subject, text, OPEN, MailTopic.END)
    _tell_club(tournament, "called-off", subject, text)


def left_out(tournament: Tournament, user_ids: Iterable[int]) -> None:
    subject = Message("{tournament} has started without you", tournament=tournament.full_name)
    # Translators: "its" is a tournament's.
    text = Message("With its games, you would have had too many games at once.")
    _tell(tournament, user_ids, "left-out", subject, text, OPEN)


def left_out_of_final(tournament: Tournament, user_ids: Iterable[int]) -> None:
    subject = Message(
        "You won your pool in {tournament}, but can’t play its final",
        tournament=tournament.full_name,
    )
    text = Message("With the final’s games, you would have had too many games at once.")
    _tell(tournament, user_ids, "no-final", subject, text, OPEN)


def last_call(season: Tournament, user_ids: Iterable[int]) -> None:
    subject = Message("Will you play in {tournament}?", tournament=season.full_name)
    # Translators: "it" is a league's next season.
    text = Message(
        "Confirm by {date_time} to play in it. If you don’t want to play, do nothing.",
        date_time=_when(season.starts_at),
    )
    button = Message("Open the season")
    _tell(season, user_ids, "last-call", subject, text, button, MailTopic.INVITATION)


def _under_way(tournament: Tournament, stops_at: datetime) -> Message:
    return Message(
        "All your games have begun, and it may be your turn in some of them now. "
        "You have {duration} for each turn, and clocks never stop. "
        "If a game isn’t over by {date_time}, it stops, and whoever is ahead comes first.",
        duration=duration(tournament.turn_time),
        date_time=_when(stops_at),
    )


class _Result(NamedTuple):
    table: str  # a key of _PLACES
    place: int | None  # none with no points, since all may share first
    move: int
    lot: Message | None

    def sentences(self) -> list[Message]:
        came = _NO_POINTS[self.table]
        if self.place:
            came = _PLACES[self.table].with_values(place=ordinal(self.place))
        return [came, *_MOVES[self.move], *filter(None, [self.lot])]


def _own_results(tournament: Tournament, standings: Standings) -> dict[int, _Result]:
    table = stage_of(tournament, is_final=False) if len(standings.pools) > 1 else ""
    found = {
        row.user_id: _result(row, table, _what_the_lot_did(row, pool))
        for pool in standings.pools
        for row in pool.rows
    }
    if standings.final:
        found |= {row.user_id: _result(row, "final", None) for row in standings.final.rows}
    return {row.user_id: found[row.user_id] for row in standings.overall if not row.left}


def _result(row: Row, table: str, lot: Message | None) -> _Result:
    return _Result(table, row.place if row.points else None, row.move, lot)


def _what_the_lot_did(row: Row, pool: PoolTable) -> Message | None:
    if not row.by_lot:
        return None
    moves = {each.move for each in pool.rows if each.by_lot and each.points == row.points}
    return _LOTS[1 in moves, -1 in moves]


def _who_won(winners: Sequence[Row]) -> Message:
    if len(winners) > _WINNERS_NAMED:
        return Message(
            "{count} player shares first place.",
            "{count} players share first place.",
            count=len(winners),
        )
    if len(winners) > 1:
        return Message("{names} share first place.", names=[row.name for row in winners])
    return Message("{name} won.", name=winners[0].name) if winners else Message("Nobody won.")


def _about(season: Tournament | None) -> list[Message]:
    if season is None:
        return []
    by = _when(season.starts_at)
    return [
        Message(
            "To play in season {season}, confirm by {date_time}.",
            season=season.season,
            date_time=by,
        )
    ]


def _when(moment: datetime) -> Moment:
    return when(moment, "date_time+zone")


def _entrants(tournament: Tournament) -> Iterable[int]:
    return tournament.entries.filter(left_at=None).values_list("user", flat=True)


def _tell(
    tournament: Tournament,
    user_ids: Iterable[int],
    what: str,
    subject: Message,
    text: Sentences,
    button: Message,
    topic: MailTopic = MailTopic.START,
) -> None:
    users, url = User.objects.filter(pk__in=user_ids), tournament.get_absolute_url()
    announce(users, f"{tournament.group}:{what}", subject, text, url, button=button, topic=topic)


def _tell_club(tournament: Tournament, what: str, headline: Message, text: Sentences) -> None:
    if tournament.club:
        occasion, url = f"{tournament.group}:{what}", tournament.get_absolute_url()
        notices.announce(tournament.club, occasion, headline, text, url)
