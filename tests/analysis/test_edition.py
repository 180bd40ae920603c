"""A new try is compared with a stored review only if one bot judges both."""

from dataclasses import replace

from games.analysis import EDITION, review
from tests.support.games import sample_record

# By a mistake's action: the points had and lost, and how many moves the better turn begins with.
KNOWN = {
    "edition": "2",
    "two-players-elimination": {
        5: (52, 5, 6),
        17: (58, 23, 6),
        23: (71, 4, 7),
        31: (67, 4, 3),
        37: (39, 5, 6),
        42: (69, 4, 3),
        54: (68, 5, 5),
        76: (44, 5, 4),
        85: (81, 10, 7),
        97: (58, 7, 5),
        102: (55, 21, 8),
        130: (85, 2, 3),
        135: (89, 5, 7),
    },
    "three-players-with-resignation": {
        12: (32, 10, 6),
        44: (47, 11, 1),
        50: (67, 9, 7),
        58: (55, 18, 7),
        66: (56, 3, 2),
        68: (46, 3, 3),
        77: (73, 20, 2),
        80: (71, 8, 4),
        92: (61, 14, 4),
    },
}


def verdicts_on(name, upto=None):
    record = sample_record(name)
    mistakes = review(replace(record, actions=record.actions[:upto]))["mistakes"]
    return {
        each["action"]: (
            round(100 * each["chance"]),
            round(100 * each["lost"]),
            len(each["better"]),
        )
        for each in sorted(mistakes, key=lambda each: each["action"])
    }


def test_the_edition_is_raised_when_a_verdict_changes():
    games = {"two-players-elimination": None, "three-players-with-resignation": 120}
    found = {"edition": EDITION, **{name: verdicts_on(name, upto) for name, upto in games.items()}}
    assert found == KNOWN, f"Raise EDITION in games/analysis/results.py, then update KNOWN: {found}"
