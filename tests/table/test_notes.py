"""Nothing typed is lost, also without JavaScript."""

from games.services import chat
from tests.support.games import fresh, past_setup


def notes(table):
    return fresh(table).players[0].notes


def test_an_older_tab_adds_its_lines_and_wipes_none(at):
    table = past_setup()
    red = at(table, 0)
    red.post("notes/", notes="Done\nKeep")
    assert "are saved" in red.post("notes/", notes="Keep\r\nNewer", notes_before="Done\r\nKeep")
    reply = red.post("notes/", notes="Done\r\nKeep\r\nOlder", notes_before="Done\r\nKeep")
    assert "Both versions are kept" in reply
    assert notes(table) == "Keep\nNewer\nOlder"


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
