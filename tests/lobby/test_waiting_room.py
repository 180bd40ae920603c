import pytest

from games.lobby import invitations, seating
from games.models import Ending, Game, Invitation, Status
from games.models.setup import Setup
from tests.support.games import make_user, recorded_game

STEPS = ["join", "leave", "cancel", "invite", "decline", "rematch"]


def open_game(user, **setup):
    return seating.create_game(user, Setup(**setup)).game


def post(client, game, step, **fields):
    return client.post(f"/games/{game.pk}/{step}/", fields, follow=True)


def names_in(game):
    return sorted(game.players.values_list("user__username", flat=True))


def test_only_its_players_see_the_invitation_link(as_, red, outsider):
    game = open_game(red)
    path = f"/games/{game.pk}/"
    assert f"{path}?key={game.invite_key}" in as_(red).get(path).text
    for user, offer in ((outsider, "Join the game"), (None, "Take a seat")):
        page = as_(user).get(path).text
        assert offer in page
        assert game.invite_key not in page


def test_joining_the_last_seat_starts_it_and_joining_twice_is_harmless(as_, red, blue):
    game = open_game(red)
    for _ in range(2):
        assert post(as_(blue), game, "join").request["PATH_INFO"] == f"/games/{game.pk}/"
    assert (Game.objects.get().status, names_in(game)) == (Status.RUNNING, ["blue", "red"])


def test_a_latecomer_is_told(as_, red, blue, outsider):
    game = open_game(red)
    seating.join(game.pk, blue)
    assert "This game is full" in post(as_(outsider), game, "join").text
    assert names_in(game) == ["blue", "red"]


@pytest.mark.parametrize("step", STEPS)
def test_a_game_by_invitation_is_hidden_at_every_step(as_, red, outsider, step):
    game = open_game(red, is_public=False)
    for user in (outsider, None):
        assert post(as_(user), game, step, name="outsider", key="wrong").status_code == 404
    assert Game.objects.get().revision == game.revision


@pytest.mark.parametrize("step", STEPS)
def test_a_get_does_nothing_and_a_visitor_is_sent_to_sign_in(as_, red, step):
    game = open_game(red)
    path = f"/games/{game.pk}/"
    assert as_(red).get(f"{path}{step}/").status_code == 405
    assert as_(None).post(f"{path}{step}/").url == f"/accounts/login/?next={path}"
    assert Game.objects.get().revision == game.revision


@pytest.mark.parametrize("step", ["leave", "cancel", "invite", "rematch"])
def test_an_outsider_has_no_say_in_an_open_game(as_, red, outsider, step):
    game = open_game(red)
    assert "You have no seat" in post(as_(outsider), game, step, name="outsider").text
    assert Game.objects.get().revision == game.revision


def test_the_link_lets_an_outsider_in_but_a_guest_signs_up_first(as_, red, outsider, guest):
    game = open_game(red, is_public=False)
    sent_to = as_(guest).post(f"/games/{game.pk}/join/", {"key": game.invite_key}).url
    assert sent_to == f"/accounts/signup/?next=/games/{game.pk}/%3Fkey%3D{game.invite_key}"
    post(as_(outsider), game, "join", key=game.invite_key)
    assert names_in(game) == ["outsider", "red"]


def test_only_a_true_link_opens_a_sign_up_by_invitation(as_, red, settings):
    settings.SIGN_UP = "invitation"
    game, visitor = open_game(red), as_(None)
    for key, admitted in (("", False), ("wrong", False), (game.invite_key, True)):
        assert ("Take a seat" in visitor.get(f"/games/{game.pk}/?key={key}").text) == admitted
        assert ('name="username"' in visitor.get("/accounts/signup/").text) == admitted


def test_someone_invited_by_name_sees_it_and_may_join(as_, red, blue):
    game = open_game(red, is_public=False)
    assert "blue is invited." in post(as_(red), game, "invite", name=" Blue ").text
    for path in ("/games/", f"/games/{game.pk}/"):
        assert "red invites you" in as_(blue).get(path).text
    post(as_(blue), game, "join")
    assert names_in(game) == ["blue", "red"]


def test_declining_clears_the_list_and_shows_to_the_inviter(as_, red, blue):
    game = open_game(red, is_public=False)
    invitations.invite(game.pk, red, "blue")
    assert "invites you" not in post(as_(blue), game, "decline").text
    assert "Declined" in as_(red).get(f"/games/{game.pk}/").text


@pytest.mark.parametrize("name", ["<i>nobody", "nul\0", ""])
def test_a_wrong_name_is_shown_for_correcting(as_, red, name):
    response = post(as_(red), open_game(red), "invite", name=name)
    said = "Nobody here is called" if name else "Give a player"
    assert f'id="invitee-error" class="errorlist">{said}' in response.text
    assert "<i>" not in response.text
    assert not Invitation.objects.exists()


def test_invitations_are_rate_limited(as_, red):
    game, client = open_game(red), as_(red)
    for number in range(30):
        invitations.invite(game.pk, red, make_user(f"friend{number}").username)
    response = post(client, game, "invite", name=make_user("last").username)
    assert "a lot of invitations today" in response.text
    assert Invitation.objects.count() == 30


def test_a_player_may_leave_and_only_the_creator_cancels(as_, red, blue):
    game = open_game(red, seats=3)
    seating.join(game.pk, blue)
    assert "host can cancel" in post(as_(blue), game, "cancel").text
    assert "You have left" in post(as_(blue), game, "leave").text
    assert names_in(game) == ["red"]
    post(as_(red), game, "cancel")
    assert Game.objects.get().ending == Ending.CANCELLED
    assert "It was cancelled" in as_(blue).get(f"/games/{game.pk}/").text


def test_the_seats_show_who_joins_and_move_on_at_the_start(as_, red, blue, outsider):
    game = open_game(red, seats=3, is_public=False)
    path = f"/games/{game.pk}/seats/"
    assert "blue" not in as_(red).get(path).text
    assert as_(outsider).get(path).status_code == 404
    seating.join(game.pk, blue, game.invite_key)
    assert "blue" in as_(red).get(path).text
    seating.join(game.pk, outsider, game.invite_key)
    assert as_(red).get(path)["HX-Redirect"] == f"/games/{game.pk}/"


def test_a_rematch_takes_one_click_from_each_player(as_, red, blue):
    old = recorded_game("round-limit").game
    players = [player.user for player in old.players.all()]
    paths = {post(as_(user), old, "rematch").request["PATH_INFO"] for user in players}
    new = Game.objects.exclude(pk=old.pk).get()
    assert paths == {f"/games/{new.pk}/"}
    assert (new.status, new.house_rules) == (Status.RUNNING, old.house_rules)
