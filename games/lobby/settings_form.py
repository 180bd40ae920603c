"""The form by which the host changes a game's settings."""

from dataclasses import replace
from datetime import timedelta
from typing import Any

from django import forms

from games.engine.board_format import board_to_json
from games.engine.cards import by_resource
from games.engine.rules import PURCHASES
from games.lobby.map_queries import MapChoice, maps_for
from games.lobby.new_game_form import NewGameForm
from games.models.limits import SHORTEST_TURN_WITH_ABSENCE
from games.models.setup import Setup

_PRESENT_MAP = "present"


class SettingsForm(NewGameForm):
    def __init__(self, data: Any, *, host_id: int, setup: Setup) -> None:
        maps = maps_for(host_id)
        present = board_to_json(setup.board)
        alike = (key for key, each in maps.items() if board_to_json(each.board) == present)
        key = next(alike, _PRESENT_MAP)
        maps.setdefault(key, MapChoice(key, setup.board))  # removed since, or another host's
        minutes = setup.turn_time // timedelta(minutes=1)
        initial = {
            "seats": setup.seats,
            "turn_minutes": minutes,
            "rolls": setup.rules.rolls,
            "access": "open" if setup.is_public else "invitation",
            "map": key,
            "title": setup.title,
            # A short clock turns it off by itself, which is no choice to carry over to a long one.
            "allows_absence": setup.allows_absence or setup.turn_time < SHORTEST_TURN_WITH_ABSENCE,
            "stand_ins": setup.stand_ins,
            "round_limit": setup.rules.round_limit,
        }
        for purchase in PURCHASES:
            for resource, count in by_resource(setup.rules.costs.of(purchase)).items():
                initial[f"{purchase}_{resource}"] = count or None
        super().__init__(data, maps=maps, initial=initial)
        self._present = setup
        field = self.fields["turn_minutes"]
        assert isinstance(field, forms.TypedChoiceField)
        times: dict[int, Any] = dict(field.choices)  # type: ignore[arg-type]
        field.choices = sorted(({minutes: f"{minutes} minutes"} | times).items())  # the API's

    def clean(self) -> None:
        super().clean()
        # The API can set a time that is no whole number of minutes.
        if not self.errors and "turn_minutes" not in self.changed_data:
            self.setup = replace(self.setup, turn_time=self._present.turn_time)
