"""Entering ended games in the books: results, careers, ratings and head-to-head counts."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from itertools import permutations

from django.db import connection, transaction
from django.db.models import Prefetch

from accounts.models import User
from games.models import Career, Game, Outcome, Player, Result, Rivalry
from games.services.ratings import rate

_BATCH = 2000


class _Books:
    def __init__(self, careers: Iterable[Career] = (), rivalries: Iterable[Rivalry] = ()) -> None:
        self.careers = {career.pk: career for career in careers}
        self.rivalries = {(r.user_id, r.opponent_id, r.is_public): r for r in rivalries}
        self.results: list[Result] = []

    def enter(self, game: Game, players: Sequence[Player], only: User | None = None) -> None:
        """With `only`, the others are in the books already. A guest gets nothing but a Result."""
        results = {}
        for player in players:
            if player.user and only in (None, player.user):
                results[player.user] = _result(game, player, player.user)
        self.results += results.values()
        places = {p.user: p.place or 0 for p in players if p.user and not p.user.is_guest}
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

    def _career(self, user: User) -> Career:
        if user.pk not in self.careers:
            self.careers[user.pk] = Career(user=user)
        return self.careers[user.pk]

    def _rivalry(self, user: User, opponent: User, is_public: bool) -> Rivalry:
        key = user.pk, opponent.pk, is_public
        if key not in self.rivalries:
            self.rivalries[key] = Rivalry(user_id=key[0], opponent_id=key[1], is_public=is_public)
        return self.rivalries[key]


def enter(game: Game, players: Sequence[Player]) -> None:
    """For the transaction that ends the game, which makes it happen exactly once."""
    if game.started_at is None or game.ended_at is None:
        return
    books = _locked_books(players)
    if game.rated:
        # Two games that end together may get the locks in either order. A rebuild goes by
        # `ended_at`, so that has to tell the order in which they were rated.
        for career in books.careers.values():
            if career.last_rated_at:
                game.ended_at = max(game.ended_at, career.last_rated_at + timedelta(microseconds=1))
    books.enter(game, players)
    books.save()


@transaction.atomic
def hand_over(guest: User, user: User) -> None:
    """For when the guest's seats have become the user's."""
    for result in guest.results.filter(game__players__user=user).exclude(game__players__user=guest):
        players = list(result.game.players.select_related("user").order_by("seat"))
        books = _locked_books(players)
        books.enter(result.game, players, only=user)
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
    players = Player.objects.select_related("user").order_by("seat")
    games = (
        Game.objects.filter(started_at__isnull=False, ended_at__isnull=False)
        .prefetch_related(
            Prefetch("players", players.only("game", "seat", "place", "user__is_guest"), "by_seat")
        )
        .order_by("ended_at", "id")
    )
    books, count = _Books(), 0
    for count, game in enumerate(games.iterator(_BATCH), start=1):
        books.enter(game, game.by_seat)
        if count % _BATCH == 0:
            Result.objects.bulk_create(books.results)
            books.results.clear()
    Result.objects.bulk_create(books.results)
    Career.objects.bulk_create(books.careers.values(), _BATCH)
    Rivalry.objects.bulk_create(books.rivalries.values(), _BATCH)
    return count


def _locked_books(players: Sequence[Player]) -> _Books:
    """A Career's lock covers its Rivalries too. They are taken in order, against deadlock."""
    ids = sorted(each.user.pk for each in players if each.user and not each.user.is_guest)
    Career.objects.bulk_create([Career(pk=pk) for pk in ids], ignore_conflicts=True)
    careers = list(Career.objects.filter(pk__in=ids).order_by("pk").select_for_update())
    return _Books(careers, Rivalry.objects.filter(user__in=ids, opponent__in=ids))


def _result(game: Game, player: Player, user: User) -> Result:
    assert game.ended_at is not None
    decided = Outcome.WON if player.seat == game.winner else Outcome.LOST
    return Result(
        game_id=game.pk,
        user_id=user.pk,
        outcome=Outcome.UNFINISHED if game.winner is None else decided,
        ended_at=game.ended_at,
        is_public=game.is_public,
        ending=game.ending,
        map_key=game.map_key,
        seats=game.seats,
    )
