"""What is on trial: an edition or a built-in map, as it is now, for a number of players."""

from typing import NamedTuple

from django.db.models import QuerySet

from games.bots.trials.designs import design_of
from games.engine.board import Board
from games.engine.rules import STANDARD_RULES, Rules
from games.engine.setup import new_game
from games.engine.state import State
from games.maps import built_in_maps
from games.models import Edition, Trial


class Subject(NamedTuple):
    edition: Edition | None
    board: Board
    rules: Rules
    seats: int

    @property
    def start(self) -> State:
        return new_game(self.board, self.seats, self.rules)

    @property
    def design(self) -> str:
        return design_of(self.board, self.rules)

    def trials(self) -> QuerySet[Trial]:
        """Holds one trial at most."""
        return Trial.objects.filter(edition=self.edition, design=self.design, seats=self.seats)


def of_edition(edition: Edition, seats: int) -> Subject:
    return Subject(edition, edition.board, edition.rules, seats)


def of_built_in_map(map_id: str, rolls: int, seats: int) -> Subject:
    return Subject(None, built_in_maps()[map_id], STANDARD_RULES.at_pace(rolls), seats)


def subject_of(trial: Trial) -> Subject | None:
    """None if the edition has changed since the trial began."""
    subject = (
        of_edition(trial.edition, trial.seats)
        if trial.edition
        else of_built_in_map(trial.built_in_map, trial.rolls, trial.seats)
    )
    return subject if subject.design == trial.design else None
