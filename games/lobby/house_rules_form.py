"""The form for every number of the rules. `games/lobby/_house_rules_fields.html` draws it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy

from games.engine.cards import RESOURCES, by_resource
from games.engine.rule_differences import count_of_cards, signed
from games.engine.rules import (
    BANK_RATES,
    COMBAT_BONUSES,
    MAX_PRICE,
    PACES,
    PAYOUTS,
    PURCHASES,
    ROUND_LIMITS,
    STANDARD_RULES,
    STARTING_CARDS,
    UPGRADE_TOKENS,
    CombatTable,
    Payout,
    Purchase,
    Rules,
    new_games_rules,
)
from games.engine.terms import term
from languages.formats import capitalised
from languages.messages import Message, t

PURCHASE_LABELS: dict[Purchase, tuple[Message, str]] = {  # name and icon
    "boat": (Message("Boat"), "boat"),
    "village": (Message("Village"), "village"),
    "city": (Message("City"), "city"),
    "army": (Message("Army"), "army"),
    "defense": (Message("Defense"), "defense"),
    "upgrade1": (Message("Upgrade to +{level}", context="in a list of prices", level=1), "army1"),
    "upgrade2": (Message("Upgrade to +{level}", context="in a list of prices", level=2), "army2"),
}
PACE_CHOICES = {
    rolls: Message(
        "{pace}: {count} roll a turn", "{pace}: {count} rolls a turn", pace=pace, count=rolls
    )
    for rolls, pace in PACES.items()
}
_PAYS = {"village": Message("A village pays"), "city": Message("A city pays")}
_TABLES = {
    "own_roll_pay": Payout._fields,
    "other_roll_pay": Payout._fields,
    "combat_table": CombatTable._fields,
}
_LEVELS = (1, 2)


class Recipe(NamedTuple):
    name: str
    icon: str
    fields: list[forms.BoundField]


class HouseRulesForm(forms.Form):
    """Starts from the `rules` that it is given. Once it is valid, `rules` are those chosen.

    A number that isn't sent is the standard one. Other forms inherit these fields.
    """

    resources = RESOURCES
    paces = PACES

    rolls = forms.TypedChoiceField(
        label=gettext_lazy("Pace"),
        required=False,
        choices=PACE_CHOICES,
        coerce=int,
        empty_value=None,
        initial=1,
    )
    round_limit = forms.IntegerField(
        required=False,
        min_value=ROUND_LIMITS[0],
        max_value=ROUND_LIMITS[1],
        label=gettext_lazy("Last round"),
        help_text=gettext_lazy(
            "After this round, the player with the most islands wins. It can stay empty."
        ),
    )

    def __init__(self, *args: Any, rules: Rules | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **{"label_suffix": "", **kwargs})
        self.rules = rules or STANDARD_RULES
        self._numbers = _number_fields()
        self.fields |= self._numbers
        if rules:
            self.initial = values_of(rules) | dict(self.initial)

    def recipes(self) -> list[Recipe]:
        return [
            Recipe(str(name), icon, self._starting_with(purchase))
            for purchase, (name, icon) in PURCHASE_LABELS.items()
        ]

    def groups(self) -> dict[str, list[forms.BoundField]]:
        """The fields beside the prices, by their keys in the house rules."""
        keys = ("starting_hand", "bank_rate", "upgrade_tokens", *_TABLES)
        return {key: self._starting_with(key) for key in keys}

    def unusual_groups(self) -> set[str]:
        """Names the groups that hold an error or an unusual number, so that neither is hidden."""
        groups = self.groups() | {
            "round_limit": [self["round_limit"]],
            "costs": [field for recipe in self.recipes() for field in recipe.fields],
        }
        return {key for key in groups if any(self.is_unusual(each.name) for each in groups[key])}

    def is_unusual(self, name: str) -> bool:
        if (field := self.fields.get(name)) is None:
            return False
        if name in self._numbers and self.is_bound and self[name].html_name not in self.data:
            return name in self.errors
        return name in self.errors or field.has_changed(field.initial, self[name].value())

    def _starting_with(self, key: str) -> list[forms.BoundField]:
        return [self[name] for name in self._numbers if name.startswith(key)]

    def clean(self) -> None:
        if any(name in self.errors for name in ("rolls", "round_limit", *self._numbers)):
            return
        costs = {purchase: self._price_of(purchase) for purchase in PURCHASES}
        wrong = [each for each in PURCHASES if not 1 <= sum(costs[each].values()) <= MAX_PRICE]
        for purchase in wrong:
            self.add_error(
                f"{purchase}_{RESOURCES[0]}",
                t(
                    "{purchase}: a price must be 1 to {most} cards in all.",
                    purchase=PURCHASE_LABELS[purchase][0],
                    most=MAX_PRICE,
                ),
            )
        if wrong:
            return
        self.rules = new_games_rules(
            {
                "rolls": self.cleaned_data["rolls"],
                "round_limit": self.cleaned_data["round_limit"],
                "costs": costs,
                "starting_hand": {
                    each: self._number(f"starting_hand_{each}") for each in RESOURCES
                },
                "bank_rate": self._number("bank_rate"),
                "upgrade_tokens": [self._number(f"upgrade_tokens_{level}") for level in _LEVELS],
                **{
                    key: {line: self._number(f"{key}_{line}") for line in lines}
                    for key, lines in _TABLES.items()
                },
            }
        )

    def _number(self, name: str) -> int:
        number = self.cleaned_data[name]
        return int(self.fields[name].initial if number is None else number)

    def _price_of(self, purchase: Purchase) -> dict[str, int]:
        """Reads a purchase's price. A row left wholly empty keeps the standard price."""
        counts = {resource: self.cleaned_data[f"{purchase}_{resource}"] for resource in RESOURCES}
        if all(count is None for count in counts.values()):
            counts = by_resource(STANDARD_RULES.costs.of(purchase))
        return {resource: count or 0 for resource, count in counts.items()}


def values_of(rules: Rules) -> dict[str, int | None]:
    """The value of each of the form's fields under these rules."""
    return {"rolls": rules.rolls, "round_limit": rules.round_limit, **_values_of(rules)}


def _values_of(rules: Rules) -> dict[str, int | None]:
    """The rules' numbers by the names of their fields."""
    values: dict[str, int | None] = {"bank_rate": rules.bank_rate}
    for purchase in PURCHASES:
        for resource, count in by_resource(rules.costs.of(purchase)).items():
            values[f"{purchase}_{resource}"] = count or None
    for resource, count in by_resource(rules.starting_hand).items():
        values[f"starting_hand_{resource}"] = count
    for level in _LEVELS:
        values[f"upgrade_tokens_{level}"] = rules.tokens_for(level)
    for key, lines in _TABLES.items():
        values |= {f"{key}_{line}": getattr(rules, key).of(line) for line in lines}
    return values


def _number_fields() -> dict[str, forms.Field]:
    fields: dict[str, forms.Field] = {}
    for purchase, (name, _) in PURCHASE_LABELS.items():
        for resource in RESOURCES:
            # Translators: Labels a box in the table of prices, as in "Boat: wood".
            label = t("{purchase}: {resource}", purchase=name, resource=term(resource))
            fields[f"{purchase}_{resource}"] = _price_field(label)
    for resource in RESOURCES:
        fields[f"starting_hand_{resource}"] = _menu(capitalised(term(resource)), STARTING_CARDS)
    # Translators: A menu follows, with "4 for 1" and so on.
    fields["bank_rate"] = _menu(t("The bank takes"), BANK_RATES, _rate)
    for level in _LEVELS:
        label = t("Armies at +{level}", level=level)
        fields[f"upgrade_tokens_{level}"] = _menu(label, UPGRADE_TOKENS)
    for key in ("own_roll_pay", "other_roll_pay"):
        for base in Payout._fields:
            fields[f"{key}_{base}"] = _menu(str(_PAYS[base]), PAYOUTS, count_of_cards)
    for defender in CombatTable._fields:
        fields[f"combat_table_{defender}"] = _menu(
            capitalised(term(defender)), COMBAT_BONUSES, signed
        )
    for key, standard in _values_of(STANDARD_RULES).items():
        fields[key].initial = standard
    return fields


def _rate(cards: int) -> str:
    # Translators: The bank's rate: so many cards for one.
    return t("{cards} for 1", cards=cards)


def _price_field(label: str) -> forms.Field:
    wrong = t("{label} must be a whole number from 0 to {most}.", label=label, most=MAX_PRICE)
    return forms.IntegerField(
        required=False,
        min_value=0,
        max_value=MAX_PRICE,
        widget=forms.NumberInput({"aria-label": label, "inputmode": "numeric"}),
        error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), wrong),
    )


def _menu(label: str, limits: tuple[int, int], words: Callable[[int], str] = str) -> forms.Field:
    """A menu rather than a box, because a phone's number pad has no minus sign."""
    least, most = limits
    wrong = t(
        "{label}: choose a number from {least} to {most}.", label=label, least=least, most=most
    )
    return forms.TypedChoiceField(
        label=label,
        required=False,
        choices=[(number, words(number)) for number in range(least, most + 1)],
        coerce=int,
        empty_value=None,
        error_messages={"invalid_choice": wrong},
    )
