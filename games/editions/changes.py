"""Makes, changes and shares editions. Each raises Refusal, and then changes nothing."""

from dataclasses import replace
from datetime import timedelta

from django.db import transaction

from accounts.models import User
from accounts.rate_limits import Limit
from games.engine.board import Board
from games.engine.board_format import MAX_NAME_LENGTH
from games.engine.errors import Refusal
from games.engine.rules import STANDARD_RULES, Rules, house_rules_to_json
from games.engine.setup import seat_counts
from games.lobby.upload_quota import check_quota
from games.maps.reading import read_edition_file
from games.models import Edition
from games.models.game import new_link_key
from games.store.boards import save_map_copy
from games.store.refusals import clean_text, spend_or_refuse
from languages.messages import Message, t

MAX_EDITIONS = 20
SAVES = Limit(
    "edition-saves", 120, timedelta(hours=1), Message("You have saved a lot of maps just now.")
)
UPLOADS = Limit(
    "map-uploads", 40, timedelta(hours=1), Message("You have uploaded a lot of maps just now.")
)


@transaction.atomic
def create(user: User, board: Board, rules: Rules = STANDARD_RULES) -> Edition:
    _lock(user)
    if user.editions.count() >= MAX_EDITIONS:
        raise Refusal(
            "too_many_editions",
            Message(
                "You can keep {count} edition. Delete it to make room for another.",
                "You can keep {count} editions. Delete one to make room for another.",
                count=MAX_EDITIONS,
            ),
        )
    edition = Edition(owner=user, house_rules=house_rules_to_json(rules))
    _save_with_map(user, edition, board)
    return edition


@transaction.atomic
def update(
    user: User, edition: Edition, *, board: Board | None = None, rules: Rules | None = None
) -> Edition:
    """Gives the edition as it now is. Games and tournaments keep what they began with."""
    fresh = _locked(user, edition)
    if rules is not None:
        fresh.house_rules = house_rules_to_json(rules)
        fresh.save(update_fields=["house_rules"])
    if board is not None:
        _save_with_map(user, fresh, board)
    return fresh


def upload(user: User, raw: bytes, file_name: str, name: str = "") -> Edition:
    """Keeps a file as an edition, unless the user has the very same one.

    Its name is `name`, or else the one inside the file, or else the file's own.
    """
    spend_or_refuse(UPLOADS, user)  # before the transaction, so that a refused file counts too
    board, rules = read_edition_file(raw, file_name)
    board = replace(board, name=_tidied(name) or board.name)
    with transaction.atomic():
        _lock(user)
        alike = user.editions.filter(copy=save_map_copy(board))
        same = next((each for each in alike if each.rules == rules), None)
        return same or create(user, board, rules)


def copy(user: User, board: Board, rules: Rules) -> Edition:
    # Translators: The name that a copy of a map gets. It is cut off at the end if it is too long.
    name = t("Copy of {map}", map=board.translated_name)
    return create(user, replace(board, name=_tidied(name[:MAX_NAME_LENGTH])), rules)


@transaction.atomic
def rename(user: User, edition: Edition, name: str) -> None:
    if not (name := _tidied(name)):
        raise Refusal("no_name", "Give the edition a name.")
    fresh = _locked(user, edition)
    _save_with_map(user, fresh, replace(fresh.board, name=name))


def share(user: User, edition: Edition) -> None:
    user.editions.filter(pk=edition.pk, share_key="").update(share_key=new_link_key())


def withdraw_link(user: User, edition: Edition) -> None:
    user.editions.filter(pk=edition.pk).update(share_key="")


def delete(user: User, edition: Edition) -> None:
    user.editions.filter(pk=edition.pk).delete()


def _tidied(name: str) -> str:
    return " ".join(clean_text(name, Message("An edition’s name"), MAX_NAME_LENGTH).split())


def _locked(user: User, edition: Edition) -> Edition:
    _lock(user)
    if (
        fresh := user.editions.select_for_update(no_key=True).filter(pk=edition.pk).first()
    ) is None:
        raise Refusal("no_such_edition", "That edition is no longer there.")
    return fresh


def _lock(user: User) -> None:
    User.objects.select_for_update(no_key=True).get(pk=user.pk)


def _save_with_map(user: User, edition: Edition, board: Board) -> None:
    if not seat_counts(board):
        raise Refusal("unplayable", "No game can start on this map, so it wasn’t saved.")
    edition.copy = save_map_copy(board)
    edition.save()
    check_quota(user)
    spend_or_refuse(SAVES, user)
