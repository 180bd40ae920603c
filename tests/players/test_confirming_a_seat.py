"""Confirming the address that a guest gave, which may be someone else's."""

import re
from urllib.parse import quote

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.models import AddressClaim, User
from games.lobby import seating
from games.models import Game
from games.play.game_names import name_of
from games.players import blocking, tokens
from games.staff import actions
from tests.support.games import make_user
from tests.support.mail import PASSWORD, delivered, member, path_in
from tests.support.newcomers import confirmed, newcomer, private_game, sit
from tests.support.undoing import undone

pytestmark = pytest.mark.django_db
ADA = "ada@example.org"


@pytest.fixture
def game():
    return private_game(make_user("red"), seats=4)


def names_at(game):
    return [player.name for player in game.players.order_by("pk")]


def sign_up(name, address, browser=None):
    form = {"username": name, "email": address, "password1": PASSWORD}
    (browser or Client()).post("/accounts/signup/", form)
    return path_in(delivered(address)[-1])


def test_opening_the_link_names_the_game_and_changes_nothing(game):
    ines, scanner = newcomer(game), Client()
    page = " ".join(scanner.get(ines.link).text.split())
    assert f"red’s game for 4</b> ({name_of(game)})" in page
    assert "That wasn’t me" in page
    assert get_user(scanner).is_anonymous
    assert get_user(ines.browser).is_guest
    assert Client(enforce_csrf_checks=True).post(ines.link).status_code == 403


@pytest.mark.parametrize("has_account", [False, True])
@pytest.mark.parametrize("way", ["link here", "link elsewhere", "code"])
def test_confirming_signs_in_at_the_seat(game, way, has_account):
    if has_account:
        member("Ada", refused_email=ADA)
    seated = newcomer(game, "Addy", ADA)
    browser = Client() if way == "link elsewhere" else seated.browser
    if way == "code":
        typed = seated.code.lower().replace("-", " ")
        page = browser.post("/accounts/seat/", {"code": typed}, follow=True)
    else:
        page = browser.post(seated.link, follow=True)
    user = get_user(browser)
    assert page.request["PATH_INFO"] == f"/games/{game.pk}/"
    assert (user.email, user.is_guest, user.has_usable_password()) == (ADA, False, has_account)
    assert names_at(game) == ["red", "Ada" if has_account else "Addy"]
    assert game.players.filter(user=user).exists()
    assert not user.mail_is_failing


@pytest.mark.parametrize("has_account", [False, True])
def test_the_browser_that_is_signed_out_reads_why_and_is_offered_a_code(game, has_account):
    if has_account:
        member("Ada")
    seated = newcomer(game, "Addy", ADA)
    confirmed(seated)
    seated.browser.get(f"/games/{game.pk}/seats/", headers={"HX-Request": "true"})
    for path in ("/games/", f"/games/{game.pk}/"):
        page = seated.browser.get(path, follow=True).text
        assert "This browser was signed out" in page
        assert f"/accounts/login/code/?next={quote(path, safe='')}" in page
    seated.browser.force_login(member("Bob"))
    seated.browser.post("/accounts/logout/")
    assert "was signed out" not in seated.browser.get("/accounts/login/").text


def test_the_link_signs_in_once(game):
    ines = newcomer(game)
    assert confirmed(ines).get(ines.link).url == f"/games/{game.pk}/"
    assert get_user(confirmed(ines)).is_anonymous


def test_a_made_up_link_has_ended(game):
    newcomer(game)
    for key in ("1", "1-", "1-" + "0" * 40, "9" * 30 + "-a", "²-a", "1-é"):
        assert "This link no longer works" in Client().post(f"/accounts/seat/{key}/").text, key


def test_the_code_works_only_where_the_seat_was_taken_and_for_five_tries(game):
    ines, other = newcomer(game), newcomer(game, "Omar")
    for _ in range(5):
        assert "t the code" in other.browser.post("/accounts/seat/", {"code": ines.code}).text
    other.browser.post("/accounts/seat/", {"code": other.code})
    assert get_user(other.browser).is_guest


def test_correcting_the_address_ends_the_first_link(game):
    ines = newcomer(game, address="mistyped@example.org")
    ines.browser.post("/accounts/seat/", {"email": "ines@example.org"})
    assert get_user(confirmed(ines)).is_anonymous
    ines.browser.post(path_in(delivered("ines@example.org")[0]))
    assert get_user(ines.browser).email == "ines@example.org"


def test_declining_forgets_the_address_and_leaves_the_guest_seated(game):
    ada, typist = member("Ada"), newcomer(game, "Mal", ADA)
    owner = Client().post(typist.link, {"decline": ""}).client
    assert get_user(owner).is_anonymous
    assert not AddressClaim.objects.exists()
    assert (names_at(game), ada.seats.count()) == (["red", "Mal"], 0)
    assert "Did you mistype it?" in typist.browser.get("/accounts/seat/").text


@pytest.mark.parametrize("form", ["login/code", "password/reset"])
def test_a_guest_who_lost_browser_and_mail_gets_back_by_address(game, form):
    newcomer(game)
    browser = Client()
    browser.post(f"/accounts/{form}/", {"email": "ines@example.org"})
    browser.post(path_in(delivered()[0]))
    assert get_user(browser).seats.get().game == game


def test_signing_in_where_the_seat_was_taken_brings_it_along(game):
    member("Ada")
    seated = newcomer(game, "Addy", ADA)
    seated.browser.post("/accounts/login/", {"login": "Ada", "password": PASSWORD})
    assert names_at(game) == ["red", "Ada"]
    assert not AddressClaim.objects.exists()


def test_a_guest_can_sign_up_under_the_name_that_they_chose(game):
    ines = newcomer(game)
    ines.browser.post(sign_up("Ines", "ines@example.org", ines.browser))
    assert names_at(game) == ["red", "Ines"]
    assert get_user(ines.browser).has_usable_password()


def test_confirming_in_another_guests_browser_leaves_them_their_seat(game):
    ines, omar = newcomer(game), newcomer(game, "Omar", "omar@example.org")
    assert "<b>Omar</b> will be signed out" in omar.browser.get(ines.link).text
    omar.browser.post(ines.link)
    assert get_user(omar.browser) == ines.user
    assert names_at(game) == ["red", "Ines", "Omar"]
    assert get_user(confirmed(omar)) == omar.user


def test_a_game_that_a_guest_made_moves_to_the_account():
    ada, browser = member("Ada"), Client()
    form = {"seats": 2, "turn_minutes": 2880, "access": "open", "username": "Addy", "email": ADA}
    browser.post("/games/new/", form)
    browser.post(path_in(delivered()[0]))
    assert Game.objects.get().creator == ada


# An account that couldn't have joined


def sits_there(ada, game, monkeypatch):
    seating.join(game.pk, ada, game.invite_key)


def is_blocked(ada, game, monkeypatch):
    blocking.block(game.creator, ada)


def has_blocked(ada, game, monkeypatch):
    blocking.block(ada, game.creator)


def has_too_many_games(ada, game, monkeypatch):
    private_game(ada)
    monkeypatch.setattr(seating, "MAX_GAMES_A_USER", 1)


def is_suspended(ada, game, monkeypatch):
    actions.suspend(make_user("root", is_staff=True), ada, "Abuse")


BARS = [sits_there, is_blocked, has_blocked, has_too_many_games, is_suspended]


@pytest.mark.parametrize("bar", BARS)
def test_the_seat_is_given_up_if_the_account_could_not_have_joined(game, bar, monkeypatch):
    bar(member("Ada"), game, monkeypatch)
    before = names_at(game)
    seated = newcomer(game, "Addy", ADA)
    assert "you give up this seat" in Client().get(seated.link).text
    assert get_user(confirmed(seated)).is_authenticated == (bar is not is_suspended)
    assert names_at(game) == before


def test_nobody_comes_to_hold_two_seats_of_a_running_game():
    ada = member("Ada")
    game = private_game(ada, seats=2)
    confirmed(newcomer(game, "Addy", ADA))
    game.refresh_from_db()
    assert (ada.seats.count(), game.rated) == (1, False)
    assert game.players.exclude(user=ada).get().leaving


def test_a_block_follows_the_guest_to_their_account(game):
    ada, seated, blue = member("Ada"), newcomer(game, "Addy", ADA), make_user("blue")
    blocking.block(blue, seated.user)
    confirmed(seated)
    assert blue.blocks.get().blocked == ada


# Another person's address


def seen_by_typist(game):
    """Each page and cookie that they can get before the address's owner acts."""
    first = sit(game, "Mal", ADA)
    browser = first.client
    pages = [first, *(browser.get(path) for path in ("/games/", "/accounts/seat/"))]
    pages.append(browser.post("/accounts/seat/", {"code": "BBBB-BBBB"}))
    pages += [browser.post("/accounts/seat/", {"email": ADA}, follow=True) for _ in range(6)]
    pages.append(sit(game, "Ada", ADA))
    fields = r'name="(csrfmiddlewaretoken|\w*stamp\w*|_\w+)" value'
    # My games' mark holds a seat's id, and PostgreSQL doesn't give ids back when a case is undone.
    random = rf'({fields}|data-[\w-]*(now|time|changes))="[^"]*"|(?<=data-revision="x\d)x\d+'
    return [(page.status_code, re.sub(random, "", page.text), set(page.cookies)) for page in pages]


def test_the_pages_are_the_same_whoever_has_the_address(game, time_machine):
    time_machine.move_to(game.created_at, tick=False)
    with undone("nobody has it"):
        member("Ada").emailaddress_set.update(email="elsewhere@example.org")
        User.objects.filter(email=ADA).update(email="elsewhere@example.org")
        without_account = seen_by_typist(game)
    for state in (None, "unconfirmed", is_blocked, has_blocked, is_suspended):
        with undone(state):
            ada = member("Ada")
            if state == "unconfirmed":
                ada.emailaddress_set.update(verified=False)
            elif state:
                state(ada, game, None)
            assert seen_by_typist(game) == without_account


@pytest.mark.parametrize("has_account", [False, True])
def test_the_typist_is_shut_out_when_the_owner_confirms(game, has_account):
    if has_account:
        member("Ada")
    typist = newcomer(game, "Mal", ADA)
    token = {"Authorization": f"Bearer {tokens.make_token(typist.user, 'Kept')}"}
    own_sign_up = sign_up("Mal2", "mal@example.org", typist.browser)
    owner = get_user(confirmed(typist))
    assert owner.email == ADA
    assert typist.browser.get("/games/").url.startswith("/accounts/login/")
    assert Client().get("/api/v1/games", headers=token).status_code == 401
    typist.browser.post(own_sign_up)
    assert get_user(typist.browser).username == "Mal2"
    assert owner.seats.get().game == game


def test_the_owner_signing_in_or_up_takes_nothing_from_the_typist(game):
    typist, owner = newcomer(game, "Mal", ADA), Client()
    owner.post(sign_up("Ada", ADA, owner))
    assert not get_user(owner).seats.exists()
    assert get_user(typist.browser).is_guest
    assert ADA in typist.browser.get("/accounts/seat/").text


def test_a_password_that_a_stranger_chose_for_the_address_is_not_inherited(game):
    strangers_link = sign_up("Mal", ADA)
    owner = get_user(confirmed(newcomer(game, "Ada", ADA)))
    assert (owner.username, owner.has_usable_password()) == ("Ada", False)
    stranger = Client()
    stranger.post("/accounts/login/", {"login": ADA, "password": PASSWORD})
    stranger.post(strangers_link)
    assert get_user(stranger).is_anonymous


def test_an_account_that_only_asked_for_the_address_does_not_get_the_seat(game):
    mal = member("Mal")
    mal.emailaddress_set.create(email=ADA)
    assert get_user(confirmed(newcomer(game, "Ada", ADA))).username == "Ada"
    assert (mal.seats.count(), mal.emailaddress_set.count()) == (0, 1)


def test_of_two_guests_with_one_address_the_other_stays_a_guest(game):
    typist, ada = newcomer(game, "Mal", ADA), newcomer(game, "Ada", ADA)
    assert get_user(confirmed(ada)) == ada.user
    assert get_user(typist.browser).is_guest
    assert names_at(game) == ["red", "Mal", "Ada"]


def test_an_address_that_only_looks_like_an_accounts_does_not_lead_to_it(game):
    ada, alike = member("Ada"), "ada@ma\N{LATIN SMALL LETTER DOTLESS I}l.example"
    User.objects.filter(pk=ada.pk).update(email="ada@mail.example")
    ada.emailaddress_set.update(email="ada@mail.example")
    browser = sit(game, "Mal", alike).client
    browser.post(path_in(delivered()[0]))
    assert (get_user(browser).username, get_user(browser).email) == ("Mal", alike)


def test_no_seat_is_promised_to_someone_who_has_none(game):
    ines = newcomer(game)
    seating.leave(game.pk, ines.user)
    page = Client().get(ines.link).text
    assert "have a seat" not in page
    assert "go to my seat" not in page
