"""The kinds of thing that a page can watch. Each thing has a name, and a short text as its value.

A page is woken only when one of its own values changes. So a value that is one player's alone
can change without any other player's page showing a sign of it.
"""

import json
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from django.db import connection

from games.models import Status, Trial
from games.store import presence
from games.store.raw_sql import fetch, marks_for


class Kind(NamedTuple):
    read: Callable[[Collection[str]], dict[str, str]]  # gives a value for every name
    every_seconds: float
    is_urgent: bool = False  # read at every look for a page that someone is at


def _listed() -> str:
    """Takes many ids as one parameter: the ORM would take several times as long over thousands."""
    if connection.vendor == "postgresql":
        return "SELECT json_array_elements_text(%s::json)"
    return "SELECT value FROM json_each(%s)"


def _revisions(game_ids: Collection[str]) -> dict[str, str]:
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT id, CAST(revision AS text) FROM games_game WHERE id IN ({_listed()})",
            [json.dumps(list(game_ids))],
        )
        return dict.fromkeys(game_ids, "") | dict(cursor.fetchall())


def company_name(game_id: str, user_id: int) -> str:
    return f"{game_id}.{user_id}"


def game_and_user(company_name: str) -> tuple[str, int]:
    game_id, _, user_id = company_name.rpartition(".")
    return game_id, int(user_id)


def _company(names: Collection[str]) -> dict[str, str]:
    return dict(zip(names, presence.company(list(map(game_and_user, names))), strict=True))


def _private_revisions(names: Collection[str]) -> dict[str, str]:
    """A name is as for company. The value covers all the seats that the user keeps."""
    statement = f"""
        SELECT game_id, COALESCE(owner_id, user_id), SUM(private_revision)
        FROM games_player JOIN accounts_user ON accounts_user.id = user_id
        WHERE game_id IN ({_listed()}) AND private_revision > 0 GROUP BY 1, 2
    """
    rows = fetch(statement, [json.dumps([game_and_user(name)[0] for name in names])])
    found = {company_name(game_id, user_id): str(total) for game_id, user_id, total in rows}
    return {name: found.get(name, "0") for name in names}


def _lists(user_ids: Collection[str]) -> dict[str, str]:
    """A mark that changes with any of a user's unfinished games, and with their invitations."""
    # My games asks this too, and the ORM would take five times as long.
    users = marks_for(user_ids)
    statement = f"""
        SELECT COALESCE(owner_id, user_id), COUNT(*), MAX(player.id),
          SUM(revision + private_revision)
        FROM games_player player JOIN games_game game ON game.id = game_id
        JOIN accounts_user person ON person.id = user_id
        WHERE (person.id IN ({users}) OR owner_id IN ({users}))
          AND place IS NULL AND out_order IS NULL AND ended_at IS NULL
        GROUP BY COALESCE(owner_id, user_id)
        UNION ALL
        SELECT invitee_id, COUNT(*), MAX(invitation.id), COUNT(*)
        FROM games_invitation invitation JOIN games_game game ON game.id = game_id
        WHERE invitee_id IN ({users}) AND NOT declined AND status = %s
        GROUP BY invitee_id
    """
    rows = fetch(statement, [*map(int, user_ids)] * 3 + [Status.OPEN.value])
    marks = dict.fromkeys(user_ids, "")
    for user_id, *figures in sorted(rows):
        marks[str(user_id)] += "".join(f"x{figure}" for figure in figures)
    return marks


def progress_of(trials: Iterable[tuple[int, str, int]]) -> str:
    """A mark for some trials, from the id, the stage and the games of each."""
    return "".join(f"{stage}{games}" for _, stage, games in sorted(trials))


def _trials(names: Collection[str]) -> dict[str, str]:
    """A name is the ids of the trials that a page shows, with dots between them."""
    ids = {name: set(map(int, name.split("."))) for name in names}
    found = Trial.objects.filter(pk__in=set().union(*ids.values()))
    rows = list(found.values_list("pk", "stage", "games"))
    return {name: progress_of(row for row in rows if row[0] in ids[name]) for name in names}


KINDS = {
    "game": Kind(_revisions, 2, is_urgent=True),
    "company": Kind(_company, 2),
    "private": Kind(_private_revisions, 1),
    "list": Kind(_lists, 3),
    "trials": Kind(_trials, 1),
}
