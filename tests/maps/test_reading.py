import io
import json
import random
from itertools import combinations
from math import dist
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games.engine.board_format import board_to_json, read_board
from games.engine.errors import Refusal
from games.maps import built_in_maps
from games.maps.layout import SPACING, lanes_over_islands
from games.maps.reading import MAX_MAP_BYTES, read_map_file

FILES = Path(__file__).parent / "files"
CLEAN = (FILES / "clean.csv").read_text(encoding="utf-8")
HEADER = "name,number,resource,neighbours\n"
KNOWN_WORLD = built_in_maps()["known-world"]


def read(text):
    return board_to_json(read_map_file(text if isinstance(text, bytes) else text.encode()))


def cause(text):
    with pytest.raises(Refusal) as caught:
        read(text)
    return str(caught.value)


def sheet(count, neighbours):
    rows = (f"i{n},1,ore,{'|'.join(f'i{m}' for m in neighbours(n))}\n" for n in range(count))
    return HEADER + "".join(rows)


def nearest(data):
    return min(dist(*pair) for pair in combinations(((i["x"], i["y"]) for i in data["islands"]), 2))


def test_a_clean_sheet_is_read_as_it_stands():
    data = read(CLEAN)
    first = {"id": "ile-verte", "name": "Île Verte", "x": 120, "y": 500}
    assert data["islands"][0] == {**first, "number": 1, "resource": "wood"}
    assert data["diagonals"] == [["far-light", "ile-verte"]]
    assert len(data["lanes"]) == 8
    assert ["gull-rock", "st-annes"] in data["lanes"]


@pytest.mark.parametrize("path", sorted(FILES.glob("same-*")), ids=lambda path: path.name)
def test_a_file_as_people_save_it_gives_the_same_map(path):
    assert read(path.read_bytes()) == read(CLEAN)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("neighbours", "Neighbors").replace("|", "; "),
        CLEAN.replace(",", "\t").replace("|", ", "),
        CLEAN.replace("Tern|Skerry,880", "TERN|skerry|Tern|,880").replace("wool", "Wool"),
        CLEAN.replace("Tern|Skerry,880", "-,880"),
        CLEAN.replace("Gull Rock|St Anne's", "Gull  Rock|St Anne\u2019s"),
        "Our board, as printed\n,,,\n\n" + CLEAN.replace("\n", "\r"),
    ],
)
def test_spelling_and_separators_make_no_difference(text):
    assert read(text) == read(CLEAN)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("mac-roman", "Möwenfels, Große Düne, Bäreninsel, Südkap"),
        ("mac-roman", "Île Verte, Rocher Brûlé, Baie des Fées, Côte Sauvage"),
        ("cp1252", "Möwenfels, Große Düne, Bäreninsel, Südkap"),
        ("cp1250", "Łódź, Gdańsk, Świnoujście, Wyspa Żółwia"),
        ("cp1251", "Остров Чаек, Дальний Маяк, Зелёный Мыс, Скала"),
        ("cp932", "かもめ島, みどりの島, 灯台の岬, さくら島"),
        ("utf-16-le", "Łódź, Gdańsk, Świnoujście, Wyspa Żółwia"),
        ("ascii", "A+B-C, Rock +AGE-, Isle ~{Two~}, Far"),
    ],
)
def test_names_survive_the_encoding_that_a_spreadsheet_chose(encoding, names):
    names = names.split(", ")
    rows = (f"{name},1,ore,{names[place - 1]}\r\n" for place, name in enumerate(names))
    data = read((HEADER + "".join(rows)).encode(encoding))
    assert [island["name"] for island in data["islands"]] == names


def test_the_encoding_is_judged_by_the_whole_file():
    notes = ("# " + "a note " * 9_000 + "\n") * 4
    assert read((notes + CLEAN).encode("cp1252")) == read(CLEAN)


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman"])
def test_json_that_is_not_unicode_is_refused(encoding):
    assert "UTF-8" in cause(json.dumps(read(CLEAN), ensure_ascii=False).encode(encoding))


@pytest.mark.parametrize(
    "heading", ["Neighbour {}", "neighbor_{}", "Neighbours{}", "Neighbour #{}"]
)
def test_each_neighbour_may_have_a_numbered_column(heading):
    header = f"name,{heading.format(1)},{heading.format(2)},number,resource\n"
    data = read(header + "A,B,C,1,ore\nB,,D,2,ore\nC,,,3,ore\nD,,,4,ore\n")
    assert data["lanes"] == [["a", "b"], ["a", "c"], ["b", "d"]]


def test_a_name_may_hold_a_comma_and_a_list_of_neighbours_may_lack_its_quotes():
    data = read(HEADER + '"Man, Isle of",1,ore\nB,2,ore,Man, Isle of,C\nC,3,ore\n')
    assert data["lanes"] == [["b", "c"], ["b", "man-isle-of"]]


def test_names_that_would_give_the_same_id_are_kept_apart():
    data = read(HEADER + "Île,1,ore,Ile\nIle,1,ore,???\n???,1,ore,Остров\nОстров,1,ore\n")
    assert [island["id"] for island in data["islands"]] == ["ile", "ile-2", "island", "остров"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Tern,4", "Tern,7", "Row 5 (Tern): the number must be a whole number from 1 to 6, not 7."),
        ("wool", "gold", "Row 5 (Tern): the resource must be one of"),
        ("|Tern,370", "|Turn,370", "Row 3 (Gull Rock): the neighbour 'Turn' is no island"),
        ("|Tern,370", "|Turn,370", "Did you mean Tern?"),
        ("Tern|Skerry,880", "Far Light,880", "Row 7 (Far Light): an island can't be its own"),
        ("\nSkerry,", "\ntern,", "Row 6 (tern) has the same name as row 5 (Tern)."),
        ("630,700", "630,300", "Row 6 (Skerry) has the same position as row 5 (Tern)."),
        ("630,700", "630,", "Row 6 (Skerry): give both x and y, or neither."),
        ("630,700", '"1,630",700', "thousands or decimals"),
        ("880,500,Île Verte", "880,500,Avalon", "Row 7 (Far Light): the opposite 'Avalon'"),
        ("Tern|Skerry,880", "Tern,Skerry,880", "Row 7 has more cells than the header"),
        ("resource,", "yield,", "Row 1, the header, has no column for resource."),
        (",x,", ",Name,", "has the column name twice"),
        ("\nTern,", "\nLost,1,ore,,5,5,\nTern,", "No lanes lead from the rest of the map to Lost."),
        ("\nTern,", "\nTe\0rn,", "Row 5: the name has a character that can't be shown"),
    ],
)
def test_a_refusal_names_the_row_and_the_cause(old, new, message):
    assert message in cause(CLEAN.replace(old, new))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (" \n", "empty"),
        ("Dear diary", "neither JSON nor a CSV"),
        (b"PK\x03\x04rest", "Save the sheet as CSV"),
        (HEADER, "3 to 200 islands"),
        (sheet(201, lambda n: [0]), "Row 202: a map can have at most 200 islands."),
        (b" " * (MAX_MAP_BYTES + 1), "at most 1 MB"),
        (HEADER + 'A,1,ore,"' + "B" * 200_000, "Row 2 has a cell too long"),
        ('{"islands": ' + "[" * 100_000, "nested"),
        ("[1, 2]", "must be a JSON object"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_no_map_or_too_large_is_refused(content, message):
    assert message in cause(content)


def test_a_new_map_has_a_limit_on_lanes_but_a_stored_one_opens():
    assert "at most 1,000 lanes; this one has 1,035" in cause(sheet(46, range))
    data = read(sheet(46, lambda n: [n - 1] if n else []))
    pairs = [list(pair) for pair in combinations((each["id"] for each in data["islands"]), 2)]
    for key, words in (("lanes", "1,000 lanes"), ("diagonals", "1,000 pairs of opposite")):
        assert len(read(json.dumps({**data, key: pairs[:1000] * 2}))[key]) == 1000
        assert words in cause(json.dumps({**data, key: pairs[:1001]}))
        assert len(getattr(read_board({**data, key: pairs}), key)) == 1035


def test_a_map_whose_setup_can_always_run_out_is_refused():
    data = {**read(sheet(3, lambda n: [n - 1] if n else [])), "diagonals": []}
    assert "suits no number of players" in cause(json.dumps(data))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_json_comes_back_unchanged(encoding):
    data = board_to_json(KNOWN_WORLD)
    assert read(json.dumps(data).encode(encoding)) == data


def test_json_typed_by_hand_needs_no_ids_positions_or_diagonals():
    islands = [{"Name": name, "Number": "2", "Resource": "ORE"} for name in ("A", "B", "C")]
    data = read(json.dumps({"Islands": islands, "Lanes": [["A", "b"], ["B", "A"], ["B", "C"]]}))
    assert (data["lanes"], data["diagonals"]) == ([["a", "b"], ["b", "c"]], [["a", "c"]])


def test_a_map_without_positions_is_laid_out_tidily_whatever_the_order_of_its_rows():
    rows = [f"{one},1,ore,{'|'.join(others)}\n" for one, others in KNOWN_WORLD.neighbours.items()]
    data, backwards = read(HEADER + "".join(rows)), read(HEADER + "".join(rows[::-1]))
    points = {island["id"]: complex(island["x"], island["y"]) for island in data["islands"]}
    assert lanes_over_islands(read_board(data), points, SPACING / 2) == 0
    assert max(data["width"], data["height"]) < 1200
    assert set(data["diagonals"][0]) in map(set, KNOWN_WORLD.diagonals)
    assert backwards["islands"][::-1] == data["islands"]


@pytest.mark.parametrize(
    "text",
    [
        sheet(200, lambda n: [0] if n else []),
        sheet(30, range),
        CLEAN.replace("630,700", ",").replace("880,500", "n/a,n/a"),
        "name,number,resource,neighbours,x,y\nA,1,ore,B,-1,0\nB,1,ore,C,0,0\nC,1,ore,,0,1.5\n",
    ],
    ids=["star", "all joined", "some positions", "squares of a grid"],
)
def test_islands_end_up_well_apart_and_on_the_sheet(text):
    data = read(text)
    assert SPACING - 2 <= nearest(data) <= SPACING + 2
    assert all(0 < i["x"] < data["width"] and 0 < i["y"] < data["height"] for i in data["islands"])


@pytest.mark.parametrize("sample", [CLEAN, json.dumps(read(CLEAN))], ids=["csv", "json"])
def test_a_damaged_file_gives_a_playable_map_or_a_refusal(sample):
    rng, accepted = random.Random(1), 0
    junk = [*(bytes([byte]) for byte in b'\0\xff",;|\n\t{[-.9 '), b"", b"1e99", b"NaN", b"\\ud800"]
    for _ in range(600):
        raw = bytearray(sample.encode())
        for _ in range(rng.randint(1, 3)):
            start = rng.randrange(len(raw))
            raw[start : start + rng.choice([0, 1, 1, 8])] = rng.choice(junk)
        try:
            data = read(bytes(raw))
        except Refusal as refusal:
            assert 0 < len(refusal.message.encode()) < 400  # noqa: PT017
        else:
            accepted += 1
            assert board_to_json(read_board(data)) == data
    assert 0 < accepted < 600


def test_check_map_prints_the_map_or_whom_it_suits():
    words, as_json = io.StringIO(), io.StringIO()
    call_command("check_map", FILES / "clean.csv", "--name", "Ours", stdout=words)
    call_command("check_map", FILES / "clean.csv", "--json", stdout=as_json)
    assert "Ours: 6 islands and 8 lanes, for 2, 3 or 4 players." in words.getvalue()
    assert json.loads(as_json.getvalue()) == read(CLEAN)


def test_check_map_fails_with_the_cause(tmp_path):
    with pytest.raises(CommandError, match="No such file"):
        call_command("check_map", tmp_path / "map.csv")
    (tmp_path / "map.csv").write_text(CLEAN.replace("wool", "gold"), encoding="utf-8")
    with pytest.raises(CommandError, match="Row 5"):
        call_command("check_map", tmp_path / "map.csv")


@pytest.mark.parametrize(
    ("old", "new", "row"),
    [
        ("\nFar Light,", '\n"Far Light,', 7),
        ("\nFar Light,", '\nFar Light",', 7),
        ("\nSkerry,", '\n"Skerry,', 6),
        (",Tern|Skerry,880", ',"Tern|Skerry,880', 7),
        ("630,300,", '630,300,"', 5),
    ],
)
def test_a_stray_quotation_mark_is_blamed_on_its_own_row(old, new, row):
    message = cause(CLEAN.replace(old, new))
    assert message.startswith(f"Row {row} ")
    assert "quotation mark" in message


def test_an_open_quotation_mark_in_a_note_cannot_swallow_islands():
    rows = 'A,1,ore,,\nB,2,ore,A,\nC,3,ore,B,"the big one\nD,4,ore,C,\n'
    assert "Row 4 has a quotation mark" in cause(HEADER.replace("\n", ",note\n") + rows)


def test_a_cell_may_have_several_lines_and_a_name_a_quotation_mark():
    data = read(HEADER + 'A,1,ore,"B,\n9"" Rock"\nB,2,ore\n9" Rock,3,ore,"B')
    assert len(data["lanes"]) == 3


def test_an_island_without_lanes_is_found_by_its_row():
    assert cause(CLEAN.replace("\nTern,", "\nLost,1,ore,,5,5,\nTern,")).endswith("See row 5.")


def test_a_column_headed_island_is_the_name_unless_there_is_another():
    assert read(CLEAN.replace("name,", "Island,", 1)) == read(CLEAN)
    numbered = (f"{n or 'Island'},{line}\n" for n, line in enumerate(CLEAN.splitlines()))
    assert read("".join(numbered)) == read(CLEAN)
