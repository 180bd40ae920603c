"""Nothing typed is lost, also without JavaScript."""

import pytest

from games.play import chat
from tests.support.games import fresh, past_setup


def notes(table):
    return fresh(table).players[0].notes


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("Bob wants:\r\n- ore\r\n- wool", "I need:\n- ore\n\nBob wants:\n- ore\n- wool"),
        ("I need:\r\n- ore\r\n- wool", "I need:\n- ore\n- wool"),
        ("Old", "I need:\n- ore"),
        ("I need", "I need:\n- ore\n\nI need"),
    ],
)
def test_notes_from_two_tabs_are_both_kept_whole(at, typed, kept):
    table = past_setup()
    red = at(table, 0)
    red.post("notes/", notes="Old")
    assert "are saved" in red.post("notes/", notes="I need:\r\n- ore", notes_before="Old")
    for _ in range(2):
        red.post("notes/", notes=typed, notes_before="Old")
        assert notes(table) == kept


def test_versions_too_long_to_join_are_both_left_where_they_are(at):
    table = past_setup()
    red = at(table, 0)
    chat.save_notes(table.game.pk, table.players[0].user, "a" * 3000)
    page = red.post("notes/", htmx=False, follow=True, notes="b" * 3000, notes_before="old")
    assert "no room for both" in page
    assert "b" * 3000 in page
    assert 'value="old"' in page.html
    assert notes(table) == "a" * 3000


def test_what_was_sent_signed_out_waits_in_its_own_game(at):
    table, other = past_setup(), past_setup()
    red = at(table, None)
    red.post("notes/", htmx=False, notes="Take Anvil", notes_before="")
    red.client.force_login(table.players[0].user)
    assert "Take Anvil" not in red.client.get(f"/games/{other.game.pk}/").text
    assert "Take Anvil" in red.get()
