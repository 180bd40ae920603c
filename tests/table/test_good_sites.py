import re

from games.engine.actions import PlaceCastle
from games.maps import built_in_maps
from tests.support.games import act, start_game


def page_of_mover(client, table):
    client.force_login(table.mover.user)
    return client.get(f"/games/{table.game.pk}/").text


def good_sites(page):
    chips = re.search(r'id="good-sites".*?</p>', page, re.DOTALL)
    return set(re.findall(r'\?island=([\w-]+)"', chips[0])) if chips else set()


def test_the_homes_that_are_still_free_are_recommended(db, client):
    table = start_game(3, board=built_in_maps()["three-capes"])
    assert good_sites(page_of_mover(client, table)) == {"larchmont", "rowanby", "cedarholm"}
    table = act(table, PlaceCastle("rowanby"))
    assert good_sites(page_of_mover(client, table)) == {"larchmont", "cedarholm"}


def test_nothing_is_recommended_where_the_sites_are_alike(db, client):
    page = page_of_mover(client, start_game(2, board=built_in_maps()["the-sound"]))
    assert "Choose a lit island for your castle" in page
    assert "Good places" not in page


def test_the_map_stars_the_same_sites_for_the_mover_only(db, client):
    table = start_game(3, board=built_in_maps()["three-capes"])
    page = page_of_mover(client, table)
    starred = re.findall(r"<title>(\w+),[^<]* A good site\. Within reach\.</title>", page)
    assert {name.lower() for name in starred} == good_sites(page) != set()
    assert page.count('href="#art-good"') == 3
    client.force_login(table.players[0].user)
    assert "A good site" not in client.get(f"/games/{table.game.pk}/").text
