"""What the print page holds, and how a map is spread over sheets."""

from collections import Counter

import pytest

from games.drawing.layout import layout_of
from games.editions import changes
from games.editions.printing import cut_outs, tiles
from games.engine.board_format import MAX_ISLANDS, read_board
from games.engine.rules import new_games_rules
from games.maps import built_in_maps
from tests.support.games import make_user
from tests.support.hand_drawn import drawn_data

pytestmark = pytest.mark.django_db


def print_page(client, board, house_rules=None, **query):
    owner = make_user("ann")
    edition = changes.create(owner, board, new_games_rules(house_rules))
    client.force_login(owner)
    return client.get(f"/editions/{edition.pk}/print/", query)


@pytest.mark.parametrize("paper", tiles.PAPERS.values())
def test_tiles_cover_each_map_and_overlap_at_a_size_that_holds_pieces(paper):
    for board in built_in_maps().values():
        layout = layout_of(board)
        tiling = tiles.at_playing_size(layout, paper)
        shown = {(tile.row, tile.column): tile.shows for tile in tiling.tiles()}
        first, last = shown[0, 0], shown[max(shown)]
        assert tiling.holds_pieces
        assert max(first.left, first.top) < 0.01
        assert last.left + last.width > layout.width - 0.01
        assert last.top + last.height > layout.height - 0.01
        assert (first.left + first.width - shown[0, 1].left) * tiling.scale == pytest.approx(10)
        assert tiles.on_one_sheet(layout, paper).sheets == 1


def test_a_vast_map_takes_a_bounded_number_of_sheets(client):
    coast = [[-9, -9], [9, -9], [0, 9]]
    islands = [
        {"id": f"i{n}", "name": f"Isle {n}", "x": 20 + n % 15 * 60, "y": 20 + n // 15 * 60}
        | {"number": n % 6 + 1, "resource": "ore", "coast": coast}
        for n in range(MAX_ISLANDS)
    ]
    islands[1]["x"] = 30
    lanes = [[f"i{n - 1}", f"i{n}"] for n in range(1, MAX_ISLANDS)]
    data = {"id": "vast", "name": "Vast", "width": 900, "height": 900, "islands": islands}
    page = print_page(client, read_board(data | {"lanes": lanes, "diagonals": [["i0", "i199"]]}))
    assert page.context["tiling"].sheets <= tiles.MOST_SHEETS
    assert "too small for all their pieces" in page.text
    assert MAX_ISLANDS <= page.text.count('class="isle ') < 2 * MAX_ISLANDS


def test_the_sheets_have_the_editions_numbers_and_nothing_of_the_site(client):
    house_rules = {"bank_rate": 4, "round_limit": 30, "rolls": 2, "upgrade_tokens": [2, 0]}
    text = print_page(client, read_board(drawn_data()), house_rules).text
    assert text.count("takes 4 ") == 4 + 1  # each price card, and the rules
    for words in ("After round 30", "one roll fewer", "Upgrade to +1", "To Eastmoor"):
        assert words in text
    for words in ("Upgrade to +2", "The host", "clock", "†", "The Known World", "style="):
        assert words not in text


def test_names_stay_text(client):
    data = drawn_data() | {"name": "<i>Map"}
    for island in data["islands"]:
        island["name"] = f"<i>{island['name']}"
    text = print_page(client, read_board(data)).text
    assert "&lt;i&gt;Map" in text
    assert "<i>" not in text


def test_each_player_gets_the_pieces_for_a_conquest_and_the_editions_upgrades():
    board, rules = built_in_maps()["earth"], new_games_rules({"upgrade_tokens": [5, 2]})
    rows = [row for sheet in cut_outs.sheets_of_pieces(board, rules, 3) for row in sheet]
    counts = Counter((row.seat, piece) for row in rows for piece in row.pieces)
    for seat in range(3):
        pieces = "castle", "village", "city", "army1", "army2"
        assert [counts[seat, piece] for piece in pieces] == [1, 24, 24, 5, 2]


@pytest.mark.parametrize("query", ["paper=a3&parts=map", "players=9", "size=", "paper=a4"])
def test_a_bad_choice_gets_a_message_and_no_sheets(client, query):
    text = client.get(f"/maps/earth/print/?{query}").text
    assert 'role="alert"' in text
    assert 'class="paper' not in text
