from tests.drill.drill import run_drill


def test_nothing_is_lost_when_each_part_fails_once():
    counts = run_drill(games=3, rounds=1, seed=1, hurry=True)
    assert counts["failed requests"], "the faults went unnoticed"
    for label in ("push messages", "chat messages", "failures by push", "failures by chat"):
        assert counts[label], label
