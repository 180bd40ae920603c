"""Adds ended games up into careers and rivalries, in memory. `placing` has decided who won."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import permutations
from typing import NamedTuple

from django.db.models import Q

from games.models import Career, Cause, Game, Outcome, Player, Result, Rivalry
from games.ratings.formula import rate

HAS_NO_PROFILE = Q(user__is_guest=True) | Q(user__owner__isnull=False)  # of a Player


class Person(NamedTuple):
    user_id: int
    is_guest: bool  # or a companion, who has no profile either
    seat: int | None
    place: int | None
    outcome: str
    left_out: bool
    out_because: str
    deserted: bool

    @property
    def has_left(self) -> bool:
        return self.deserted or self.out_because not in ("", Cause.ELIMINATION)


class Totals:
    def __init__(self, careers: Iterable[Career] = (), rivalries: Iterable[Rivalry] = ()) -> None:
        self.careers = {career.pk: career for career in careers}
        self.rivalries = {(r.user_id, r.opponent_id, r.is_public): r for r in rivalries}

    def enter(self, game: Game, people: Sequence[Person], only: int | None = None) -> list[Result]:
        """Adds a game to the totals, and gives its Results.

        With `only`, the other people are counted already. A guest gets nothing but a Result.
        """
        results = {
            p.user_id: result_of(game, p, people) for p in people if only in (None, p.user_id)
        }
        places = {p.user_id: p.place or 0 for p in those_counted(game, people)}
        is_practice = game.counts_only_play and game.is_played_on
        for user in () if is_practice else places.keys() & results.keys():
            career, outcome = self._career(user), results[user].outcome
            career.won += outcome == Outcome.WON
            career.lost += outcome == Outcome.LOST
            career.unfinished += outcome == Outcome.UNFINISHED
        if game.rated:
            self._rate(game, those_rated(people), results)
        for user, other in permutations(places, 2):
            if game.winner is not None and only in (None, user, other):
                rivalry = self._rivalry(user, other, game.is_public)
                rivalry.games += 1
                rivalry.ahead += places[user] < places[other]
                rivalry.behind += places[user] > places[other]
        return list(results.values())

    def _rate(self, game: Game, people: list[Person], results: dict[int, Result]) -> None:
        careers = [self._career(p.user_id) for p in people]
        is_won = any(result.outcome == Outcome.WON for result in results.values())
        leavers = [p.user_id for p in people if p.has_left and game.counts_only_play]
        changes = rate(careers, [p.place or 0 for p in people], is_won, leavers)
        for career, change in zip(careers, changes, strict=True):
            career.last_rated_at = game.ended_at
            results[career.pk].rating, results[career.pk].rating_change = career.rating, change

    def _career(self, user: int) -> Career:
        if user not in self.careers:
            self.careers[user] = Career(pk=user)
        return self.careers[user]

    def _rivalry(self, user: int, opponent: int, is_public: bool) -> Rivalry:
        key = user, opponent, is_public
        if key not in self.rivalries:
            self.rivalries[key] = Rivalry(user_id=user, opponent_id=opponent, is_public=is_public)
        return self.rivalries[key]


def those_counted(game: Game, people: Iterable[Person]) -> list[Person]:
    """Gives the people who count in the totals and the head-to-head counts."""
    return [p for p in people if not (p.is_guest or (p.left_out and game.counts_only_play))]


def those_rated(people: Iterable[Person]) -> list[Person]:
    return [p for p in people if not (p.is_guest or p.left_out)]


def people_in(game_ids: Iterable[str]) -> dict[str, list[Person]]:
    seats = Player.objects.filter(game__in=game_ids, user__isnull=False).order_by("seat")
    people = defaultdict(list)
    marked = seats.annotate(no_profile=HAS_NO_PROFILE)
    for game_id, *person in marked.values_list("game", "user", "no_profile", *Person._fields[2:]):
        people[game_id].append(Person._make(person))
    return people


def lock_careers(user_ids: Iterable[int]) -> list[Career]:
    """Locks these users' Careers, in order, against deadlock. That covers their Rivalries too."""
    ids = sorted(set(user_ids))
    Career.objects.bulk_create([Career(pk=pk) for pk in ids], ignore_conflicts=True)
    return list(Career.objects.filter(pk__in=ids).order_by("pk").select_for_update())


def result_of(game: Game, person: Person, people: Sequence[Person]) -> Result:
    assert game.ended_at is not None
    # For rows that a program wrote itself, with no outcome.
    by_seat = Outcome.WON if person.seat == game.winner else Outcome.LOST
    return Result(
        game_id=game.pk,
        user_id=person.user_id,
        outcome=person.outcome or (Outcome.UNFINISHED if game.winner is None else by_seat),
        ended_at=game.ended_at,
        is_public=game.is_public,
        ending=game.ending,
        map_key=game.map_key,
        seats=game.seats,
        has_bot=len(people) < game.seats,
    )
