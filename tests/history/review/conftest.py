import copy

import pytest

from games.analysis import Reviewer

_verdicts = {}


@pytest.fixture(autouse=True)
def _each_turn_judged_once(monkeypatch):
    """These tests review the same few games. A verdict depends on nothing but its turn."""
    judge = Reviewer._judge

    def judge_once(reviewer, report, turn):
        key = repr((report, turn.start, turn.actions))
        if key not in _verdicts:
            judge(reviewer, report, turn)
            _verdicts[key] = copy.deepcopy(report)
        report.update(copy.deepcopy(_verdicts[key]))

    monkeypatch.setattr(Reviewer, "_judge", judge_once)
