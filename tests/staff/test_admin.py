import pytest
from django.contrib import admin

from games.models import Game
from games.play import chat
from tests.support.games import make_user, past_setup

MODELS = [model for model in admin.site._registry if model._meta.app_label == "games"]


@pytest.fixture
def root(client, db):
    client.force_login(make_user("root", is_staff=True, is_superuser=True))
    return client


def test_everything_can_be_read_but_secrets_and_nothing_changed(root):
    table = past_setup()
    game = table.game
    for player in table.players:
        chat.save_notes(game.pk, player.user, "Private plans")
    assert Game in MODELS
    for model in MODELS:
        listing = f"/admin/games/{model._meta.model_name}/"
        row = f"{listing}{model.objects.first().pk}/"
        for page in (root.get(listing, {"q": game.pk}), root.get(f"{row}change/")):
            assert page.status_code == 200
            for secret in (game.dice_secret, game.invite_key, "Private plans"):
                assert secret not in page.text
        for path in (f"{listing}add/", f"{row}change/", f"{row}delete/"):
            assert root.post(path, {"post": "yes"}).status_code == 403


@pytest.mark.parametrize("query", ["game/?dice_secret__startswith=5", "player/?notes__contains=a"])
def test_a_secret_cannot_be_spelt_out_by_filtering(root, query):
    assert root.get(f"/admin/games/{query}").status_code == 400
    assert root.get("/admin/games/game/?status__exact=open").status_code == 200


def test_a_superuser_appoints_staff(root):
    user = make_user("red")
    assert root.get(f"/admin/accounts/user/{user.pk}/change/").status_code == 200
    root.post(f"/admin/accounts/user/{user.pk}/change/", {"is_staff": "on", "username": "x"})
    user.refresh_from_db()
    assert (user.is_staff, user.username, user.is_active) == (True, "red", True)
