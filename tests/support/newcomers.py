"""A visitor who takes a seat with the one form, and the mail that follows."""

import re
from typing import NamedTuple

from django.contrib.auth import get_user
from django.test import Client

from accounts.models import User
from games.lobby import seating
from games.models.setup import Setup
from tests.support.mail import delivered, path_in


class Newcomer(NamedTuple):
    browser: Client
    user: User
    link: str
    code: str


def private_game(host, seats=3):
    return seating.create_game(host, Setup(seats=seats, is_public=False)).game


def sit(game, name="Ines", address="ines@example.org", browser=None, follow=True, **fields):
    form = {"key": game.invite_key, "username": name, "email": address, **fields}
    return (browser or Client()).post(f"/games/{game.pk}/sit/", form, follow=follow)


def newcomer(game, name="Ines", address="ines@example.org", browser=None):
    browser = sit(game, name, address, browser, follow=False).client
    mail = next(each for each in delivered(address) if "/accounts/seat/" in each.body)
    code = re.search(r"\b[A-Z]{4}-[A-Z]{4}\b", mail.body)[0]
    return Newcomer(browser, get_user(browser), path_in(mail), code)


def confirmed(seated):
    """Another browser, in which the mail's link was opened and confirmed."""
    return Client().post(seated.link).client
