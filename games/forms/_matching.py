"""The short forms for finding an opponent."""

from copy import deepcopy

from django import forms

from games.engine.rules import PACES
from games.forms.new_game import NewGameForm
from games.models._speeds import SPEEDS


class FindForm(forms.Form):
    seats = deepcopy(NewGameForm.base_fields["seats"])
    speed = forms.ChoiceField(
        choices={key: speed.name for key, speed in SPEEDS.items()}, initial="days"
    )


class ChallengeForm(forms.Form):
    turn_minutes = deepcopy(NewGameForm.base_fields["turn_minutes"])
    rolls = forms.TypedChoiceField(
        label="Pace",
        choices={n: f"{name}: {n} roll{'s' * (n > 1)} a turn" for n, name in PACES.items()},
        coerce=int,
        initial=NewGameForm.base_fields["rolls"].initial,
    )
