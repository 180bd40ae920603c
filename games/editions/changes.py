"""Makes, changes and shares editions. Each raises Refusal, and then changes nothing."""

from datetime import timedelta

from django.db import transaction

from accounts.models import User
from accounts.rate_limits import Limit
from games.engine.board import Board
from games.engine.errors import Refusal
from games.engine.rules import STANDARD_RULES, Rules, house_rules_to_json
from games.lobby.upload_quota import check_quota
from games.models import Edition
from games.store.boards import save_map_copy
from games.store.refusals import spend_or_refuse

MAX_EDITIONS = 20
SAVES = Limit("edition-saves", 120, timedelta(hours=1), "You have saved a lot of maps just now.")


@transaction.atomic
def create(user: User, board: Board, rules: Rules = STANDARD_RULES) -> Edition:
    _lock(user)
    if user.editions.count() >= MAX_EDITIONS:
        raise Refusal(
            "too_many_editions",
            f"You can keep {MAX_EDITIONS} editions. Delete one to make room for another.",
        )
    edition = Edition(owner=user, house_rules=house_rules_to_json(rules))
    _save_with_map(user, edition, board)
    return edition


@transaction.atomic
def update(
    user: User, edition: Edition, *, board: Board | None = None, rules: Rules | None = None
) -> Edition:
    """Gives the edition as it now is. Games and tournaments keep what they began with."""
    _lock(user)
    if (fresh := user.editions.filter(pk=edition.pk).first()) is None:
        raise Refusal("no_such_edition", "That edition is no longer there.")
    if rules is not None:
        fresh.house_rules = house_rules_to_json(rules)
        fresh.save(update_fields=["house_rules"])
    if board is not None:
        _save_with_map(user, fresh, board)
    return fresh


def _lock(user: User) -> None:
    User.objects.select_for_update(no_key=True).get(pk=user.pk)


def _save_with_map(user: User, edition: Edition, board: Board) -> None:
    edition.copy = save_map_copy(board)
    edition.save()
    check_quota(user)
    spend_or_refuse(SAVES, user)
