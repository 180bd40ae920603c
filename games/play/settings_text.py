"""Words changes to an open game's settings, which seat notices store as kinds and values."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Any

from accounts.text_direction import isolated
from games.engine.board import translated_map_name
from games.engine.rule_differences import rule_differences
from games.engine.rules import read_rules
from languages.messages import t
from languages.times import duration


def changes_in_words(changes: Iterable[Sequence[Any]]) -> list[str]:
    """Gives items for a list, with no capital or full stop."""
    return [words for kind, value in changes for words in _in_words(kind, value)]


def _in_words(kind: str, value: Any) -> list[str]:
    if kind == "rules":
        return rule_differences(*(read_rules(*each) for each in value))
    return [_setting_in_words(kind, value)]


def _setting_in_words(kind: str, value: Any) -> str:
    match kind, value:
        case "seats", count:
            return t("{count} player", "{count} players", count=count)
        case "turn_seconds", _:
            after, before = (duration(timedelta(seconds=each)) for each in value)
            # Translators: In a list of changed settings. Both are lengths of time.
            return t("{after} a turn instead of {before}", after=after, before=before)
        case "map", _:
            # Translators: In a list of changed settings.
            return t("the map {name}", name=isolated(translated_map_name(*value)))
        case "allows_absence", True:
            # Translators: In a list of changed settings.
            return t("clocks stop for sleep and vacations")
        case "allows_absence", False:
            # Translators: In a list of changed settings.
            return t("clocks don’t stop for sleep and vacations")
        case "stand_ins", True:
            # Translators: In a list of changed settings.
            return t("a missed turn is played by a bot")
        case "stand_ins", False:
            # Translators: In a list of changed settings.
            return t("a missed turn is skipped")
        case "private_messages", True:
            # Translators: In a list of changed settings.
            return t("private messages allowed")
        case "private_messages", False:
            # Translators: In a list of changed settings.
            return t("no private messages")
        case "is_public", True:
            # Translators: In a list of changed settings.
            return t("anyone can join and watch")
        case "is_public", False:
            # Translators: In a list of changed settings.
            return t("only invited people can join")
    # Translators: In a list of changed settings: the game was renamed, or its name removed.
    return t("a new name") if value else t("no name")
