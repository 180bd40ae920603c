"""What a player waits for with 100,000 running games, against the same with 100."""

from itertools import islice, repeat

from benchmarks.database import throwaway_site
from benchmarks.measuring import report


def run(quick: bool) -> None:
    with throwaway_site():
        _measure(games=5000 if quick else 100_000, samples=100 if quick else 500)


def _measure(games: int, samples: int) -> None:
    from benchmarks import crowd
    from benchmarks.page_player import Cost, Request, mean_costs, signed_in

    reader, *others = crowd.new_users("reader", 2)
    for seed in range(10):
        model = crowd.played_game([reader, *others], 20, seed).game
    my_games = Request("/games/", signed_in(reader))

    def costs(name: str) -> list[Cost]:
        moves = list(islice(crowd.ordinary_moves(crowd.new_users(name, 2)), samples + 10))
        return mean_costs(samples, repeat(my_games), iter(moves))

    crowd.copy_game(model, 90)
    few = costs("first")
    crowd.copy_game(model, games - 90, start=91)
    many = costs("second")
    for what, before, after in zip(("My games", "a move"), few, many, strict=True):
        report(f"{what}, among 100 games (baseline)", sum(before), "CPU ms")
        report(f"{what}, among {games:,}", sum(after), "CPU ms", sum(before))
        report("  of which PostgreSQL's", after.database, "CPU ms", before.database)
