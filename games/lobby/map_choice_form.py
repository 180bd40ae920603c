"""The part of a form that chooses a map. An edition brings its own numbers with it."""

from collections.abc import Mapping
from typing import Any

from django import forms

from games.engine.rules import STANDARD_RULES, Rules
from games.lobby.house_rules_form import HouseRulesForm, values_of
from games.lobby.maps import MapChoice


class MapChoiceForm(HouseRulesForm):
    """Subclasses add the field `map`. `games/lobby/_map_numbers.html` belongs in their page.

    When another map is chosen, each number that the user hasn't touched becomes that map's.
    map-numbers.js shows this at once; without it, it happens as the form arrives.
    """

    numbers_of = forms.CharField(required=False, widget=forms.HiddenInput)  # the map last chosen

    def __init__(self, *args: Any, maps: Mapping[str, MapChoice], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.maps = maps
        first = self.initial.get("map", "")
        self.initial = {**self._numbers_of(first), **self.initial, "numbers_of": first}
        if self.is_bound:
            self._bring_numbers()

    def numbers_by_map(self) -> dict[str, dict[str, str]]:
        """For the script: each edition's own numbers, and under "" the usual ones."""
        own = {key: numbers for key in self.maps if (numbers := self._numbers_of(key))}
        usual = {name: self._usual(name) for numbers in own.values() for name in numbers}
        return {"": usual, **own} if own else {}

    def _bring_numbers(self) -> None:
        chosen = self.data.get("map", "")
        before, after = self._numbers_of(self.data.get("numbers_of", "")), self._numbers_of(chosen)
        data = self.data.copy()  # type: ignore[attr-defined]
        for name in before | after:
            shown = before.get(name, self._usual(name))
            if str(data.get(name, shown)) == shown:
                data[name] = after.get(name, self._usual(name))
        data["numbers_of"] = chosen
        self.data = data

    def _numbers_of(self, key: str) -> dict[str, str]:
        """The fields in which this map's rules aren't the standard ones."""
        if (choice := self.maps.get(key)) is None or choice.rules == STANDARD_RULES:
            return {}
        own, standard = _as_text(choice.rules), _as_text(STANDARD_RULES)
        return {name: value for name, value in own.items() if value != standard[name]}

    def _usual(self, name: str) -> str:
        return _text(self.fields[name].initial)


def _as_text(rules: Rules) -> dict[str, str]:
    return {name: _text(value) for name, value in values_of(rules).items()}


def _text(number: object) -> str:
    return "" if number is None else str(number)
