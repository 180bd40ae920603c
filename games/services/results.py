"""Entering ended games in the books: results, careers, ratings and head-to-head counts."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import timedelta
from itertools import islice, permutations
from typing import NamedTuple

from django.db import connection, transaction

from accounts.models import User
from games.models import Career, Game, Outcome, Player, Result, Rivalry
from games.services.ratings import rate

_BATCH = 2000
_GAME_FIELDS = ("ended_at", "is_public", "ending", "map_key", "seats", "rated", "winner")


class _Person(NamedTuple):
    user_id: int
    is_guest: bool
    seat: int | None
    place: int | None


class _Books:
    def __init__(self, careers: Iterable[Career] = (), rivalries: Iterable[Rivalry] = ()) -> None:
        self.careers = {career.pk: career for career in careers}
        self.rivalries = {(r.user_id, r.opponent_id, r.is_public): r for r in rivalries}
        self.results: list[Result] = []

    def enter(self, game: Game, people: Sequence[_Person], only: int | None = None) -> None:
        """With `only`, the others are in the books already. A guest gets nothing but a Result."""
        has_bot = len(people) < game.seats
        results = {
            p.user_id: _result(game, p, has_bot) for p in people if only in (None, p.user_id)
        }
        self.results += results.values()
        places = {p.user_id: p.place or 0 for p in people if not p.is_guest}
        careers = {user: self._career(user) for user in places if user in results}
        for user, career in careers.items():
            career.won += results[user].outcome == Outcome.WON
            career.lost += results[user].outcome == Outcome.LOST
            career.unfinished += results[user].outcome == Outcome.UNFINISHED
        if game.rated:
            changes = rate(list(careers.values()), list(places.values()))
            for (user, career), change in zip(careers.items(), changes, strict=True):
                career.last_rated_at = game.ended_at
                results[user].rating, results[user].rating_change = career.rating, change
        for user, other in permutations(places, 2):
            if game.winner is not None and only in (None, user, other):
                rivalry = self._rivalry(user, other, game.is_public)
                rivalry.games += 1
                rivalry.ahead += places[user] < places[other]
                rivalry.behind += places[user] > places[other]

    def save(self) -> None:
        Result.objects.bulk_create(self.results)
        for row in (*self.careers.values(), *self.rivalries.values()):
            row.save()

    def _career(self, user: int) -> Career:
        if user not in self.careers:
            self.careers[user] = Career(pk=user)
        return self.careers[user]

    def _rivalry(self, user: int, opponent: int, is_public: bool) -> Rivalry:
        key = user, opponent, is_public
        if key not in self.rivalries:
            self.rivalries[key] = Rivalry(user_id=user, opponent_id=opponent, is_public=is_public)
        return self.rivalries[key]


def enter(game: Game, players: Sequence[Player]) -> None:
    """For the transaction that ends the game, which makes it happen exactly once."""
    if game.started_at is None or game.ended_at is None:
        return
    people = [_Person(p.user.pk, p.user.is_guest, p.seat, p.place) for p in players if p.user]
    books = _locked_books(people)
    if game.rated:
        # Two games that end together may get the locks in either order. A rebuild goes by
        # `ended_at`, so that has to tell the order in which they were rated.
        for career in books.careers.values():
            if career.last_rated_at:
                game.ended_at = max(game.ended_at, career.last_rated_at + timedelta(microseconds=1))
    books.enter(game, people)
    books.save()


@transaction.atomic
def hand_over(guest: User, user: User) -> None:
    """For when the guest's seats have become the user's."""
    for result in guest.results.filter(game__players__user=user).exclude(game__players__user=guest):
        people = _people_in([result.game])[result.game_id]
        books = _locked_books(people)
        books.enter(result.game, people, only=user.pk)
        books.save()
        result.delete()


@transaction.atomic
def rebuild() -> int:
    """Writes the books afresh from every ended game, and says how many those are."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            # Games that end meanwhile wait their turn; pages go on reading the old numbers.
            cursor.execute("LOCK TABLE games_career, games_result IN EXCLUSIVE MODE")
    for model in (Result, Rivalry, Career):
        model.objects.all().delete()
    ended = Game.objects.filter(started_at__isnull=False, ended_at__isnull=False)
    games = ended.only(*_GAME_FIELDS).order_by("ended_at", "id").iterator(_BATCH)
    books, count = _Books(), 0
    while batch := list(islice(games, _BATCH)):
        people = _people_in(batch)
        for game in batch:
            books.enter(game, people[game.pk])
        Result.objects.bulk_create(books.results)
        books.results, count = [], count + len(batch)
    Career.objects.bulk_create(books.careers.values(), _BATCH)
    Rivalry.objects.bulk_create(books.rivalries.values(), _BATCH)
    return count


def _people_in(games: Sequence[Game]) -> dict[str, list[_Person]]:
    seats = Player.objects.filter(game__in=games, user__isnull=False).order_by("seat")
    people = defaultdict(list)
    for game_id, *person in seats.values_list("game", "user", "user__is_guest", "seat", "place"):
        people[game_id].append(_Person._make(person))
    return people


def _locked_books(people: Sequence[_Person]) -> _Books:
    """A Career's lock covers its Rivalries too. They are taken in order, against deadlock."""
    ids = sorted(person.user_id for person in people if not person.is_guest)
    Career.objects.bulk_create([Career(pk=pk) for pk in ids], ignore_conflicts=True)
    careers = list(Career.objects.filter(pk__in=ids).order_by("pk").select_for_update())
    return _Books(careers, Rivalry.objects.filter(user__in=ids, opponent__in=ids))


def _result(game: Game, person: _Person, has_bot: bool) -> Result:
    assert game.ended_at is not None
    decided = Outcome.WON if person.seat == game.winner else Outcome.LOST
    return Result(
        game_id=game.pk,
        user_id=person.user_id,
        outcome=Outcome.UNFINISHED if game.winner is None else decided,
        ended_at=game.ended_at,
        is_public=game.is_public,
        ending=game.ending,
        map_key=game.map_key,
        seats=game.seats,
        has_bot=has_bot,
    )
