"""The better turn as a review stores it: all that was weighed, whichever way its attacks go."""

from games.analysis.advice import advice_for
from games.analysis.judge import Weighed
from games.analysis.lines import Line, line_ending, odds_of
from games.analysis.results import Answer, Sequel
from games.engine.action_format import action_to_json
from games.engine.actions import EndTurn
from games.engine.state import State


def answer_of(state: State, better: Weighed, played: Line) -> Answer:
    line, then = better.line, list[Sequel]()
    can_win = odds_of(line.last, line.actions[-1]) > 0
    for index, ((odds, after), sequel) in enumerate(
        zip(line.outcomes, better.sequels, strict=True)
    ):
        if sequel:
            answer = answer_of(after, sequel, line_ending((EndTurn(),), after))
            then.append({"won": can_win and not index, "odds": round(odds, 4), **answer})
    return {
        "better": [{"seat": state.seat, **action_to_json(action)} for action in line.actions],
        "advice": advice_for(state, line, played),
        "then": then,
    }
