"""Where an app above `games` plugs in. It fills these lists in its `AppConfig.ready`."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from django.dispatch import Signal
from django.http import HttpRequest

from accounts.models import User
from games.models import Report
from games.models.setup import GameGroup
from languages.messages import Message


class Link(NamedTuple):
    text: str
    url: str


class Topic(NamedTuple):
    title: Message
    about: Message


Work = Callable[[], int | None]

audiences: list[Callable[[int], Iterable[str]]] = []  # the keys of those that a user is in
exports: list[Callable[[User], dict[str, Any]]] = []
nav_links: list[Callable[[HttpRequest], Iterable[Link]]] = []  # on every page, so no queries
staff_links: list[Callable[[HttpRequest], Iterable[Link]]] = []
report_links: list[Callable[[Report], Iterable[Link]]] = []  # for staff, to what it is about
my_links: list[Callable[[User], Iterable[Link]]] = []  # on My games
profile_marks: list[Callable[[User, int | None], Iterable[Link]]] = []  # whose, and for whom
shared_maps: list[Callable[[int], Iterable[int]]] = []  # ids of others' Editions
sharing_places: list[Callable[[User], Iterable[Link]]] = []  # each takes an edition's id by POST
# Given an ended game's audience and its people's ids: what their rematch is part of, if anything.
rematch_homes: list[Callable[[str, set[int]], GameGroup | None]] = []
help_topics: dict[str, Topic] = {}  # by the name of the template in games/help/
api_routers: list[str] = []  # dotted paths
jobs: list[tuple[str, float, Work]] = []

account_erased = Signal()  # `user`, in the transaction that then blanks the row
account_suspended = Signal()  # `user`, in the transaction that suspends them
rematched = Signal()  # `old`, a Table, and `rematch`, a Game; in the transaction that makes it
game_ended = Signal()  # `game`, if it has a group; in its transaction, before its rows are saved


def add_job(name: str, every_seconds: float, work: Work) -> None:
    """Registers a job to run at this interval.

    `work` is called again at once for as long as it gives a true value.
    """
    jobs.append((name, every_seconds, work))
