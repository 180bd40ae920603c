"""A deed with no way back takes a second, different tap."""

import re

import pytest

from games.editions import changes as editions
from games.lobby import invitations, seating
from games.models.setup import Setup
from tests.support.editions import CSV
from tests.support.games import make_user

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("name", "page", "deed"),
    [
        ("red", "/games/{game}/", "cancel"),
        ("blue", "/games/{game}/", "decline"),
        ("blue", "/games/", "decline"),
        ("red", "/editions/{map}/", "delete"),
    ],
)
def test_the_only_button_that_sends_the_form_is_behind_a_question(client, name, page, deed):
    red = make_user("red")
    game = seating.create_game(red, Setup()).game
    invitations.invite(game.pk, red, make_user("blue").username)
    upload = editions.upload(red, CSV, "Strait")
    client.force_login(make_user(name))
    text = client.get(page.format(game=game.pk, map=upload.pk)).text
    forms = re.findall(r"<form.*?</form>", text, re.DOTALL)
    [form] = [each for each in forms if f'popovertarget="{deed}-' in each]
    in_sight, _, question = form.partition(" popover ")
    assert re.findall(r"<button( type=\"button\")?", in_sight) == [' type="button"']
    assert f"Yes, {deed}" in " ".join(question.split())
