"""Staff find what a player writes to them about."""

from clubs import moderation
from games.play.game_names import name_of
from languages.speaking import speaking
from tests.support.clubs import club_of
from tests.support.games import start_game


def test_a_game_is_found_by_the_name_that_its_players_see(staff):
    untitled, titled = start_game().game, start_game(title="Friday feud").game

    def found(words):
        page = staff.get("/staff/", {"q": words}).text
        return [game for game in (untitled, titled) if f"/staff/games/{game.pk}/" in page]

    assert found(name_of(untitled).upper()) == [untitled]
    assert found("friday") == [titled]
    titled.title = ""
    with speaking("es"):
        in_spanish = name_of(untitled)
    assert (found(in_spanish), in_spanish != name_of(untitled)) == ([untitled], True)
    assert titled not in found(name_of(titled))
    assert name_of(untitled) in staff.get(f"/staff/games/{untitled.pk}/").text


def test_a_report_leads_to_its_club(staff):
    club, _, bob = club_of("ada", "bob")
    moderation.report(bob, club, "Rude name")
    assert f'href="/staff/clubs/{club.pk}/"' in staff.get("/staff/reports/").text
