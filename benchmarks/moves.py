"""The CPU that a four-player game's page takes, against a signed-in empty view."""

from collections.abc import Iterator
from itertools import count, islice, repeat

from django.conf import settings

from benchmarks.database import throwaway_site
from benchmarks.measuring import report

_MOVES_A_GAME = 50


def run(quick: bool) -> None:
    with throwaway_site():
        settings.ROOT_URLCONF = "benchmarks.empty_view"
        _measure(100 if quick else 1000)


def _measure(samples: int) -> None:
    from benchmarks import crowd
    from benchmarks.page_player import Request, mean_costs, next_moves, signed_in

    users = crowd.new_users("player", 4)

    def early_moves(padded_to: int) -> Iterator[Request]:
        for seed in count():
            table = crowd.pad_log(crowd.played_game(users, 10, seed), padded_to)
            yield from islice(next_moves(table, seed), _MOVES_A_GAME)

    watched = crowd.played_game(users, 150).game
    page = Request(f"/games/{watched.pk}/", signed_in(users[0]))

    empty, early, long_log, middle, late, whole = mean_costs(
        samples,
        repeat(page._replace(path="/empty/")),
        early_moves(padded_to=0),
        early_moves(padded_to=2000),
        crowd.ordinary_moves(users),
        next_moves(crowd.played_game(users, 2000), seed=0),
        repeat(page),
    )
    report("signed-in empty view (baseline)", empty.web, "CPU ms")
    report("whole game page", whole.web, "CPU ms", empty.web)
    report("a move, of a game's first 300", middle.web, "CPU ms", empty.web)
    report("a move, from move 10", early.web, "CPU ms", empty.web)
    report("  the same, after 2,000 log entries, against that", long_log.web, "CPU ms", early.web)
    report("  from move 2,000 on a full board, against that", late.web, "CPU ms", early.web)
    report("with PostgreSQL's CPU: empty view (baseline)", sum(empty), "CPU ms")
    report("with PostgreSQL's CPU: a move, of the first 300", sum(middle), "CPU ms", sum(empty))
