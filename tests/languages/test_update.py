import pytest

from languages.current import available
from languages.update import catalogues
from languages.update.__main__ import main
from languages.update.extraction import Fault, Found, scan
from tests.support.languages import write_catalogue

ASK, DAYS = "Ask <a>{host}</a>", ("{count} day", "{count} days")
TEMPLATE = catalogues.template_of([Found("a.py", ASK), Found("a.py", *DAYS)])
RIGHT = {ASK: "<a>{host}</a> fragen", DAYS: ("Ein Tag", "{count} Tage")}


def faults(file):
    return [fault.what.partition(":")[0] for fault in catalogues.faults(file, TEMPLATE)]


@pytest.mark.parametrize(
    ("change", "found"),
    [
        ({}, []),
        ({ASK: ""}, ["missing"]),
        ({DAYS: ("Ein Tag", "")}, ["missing"]),
        ({"Gone": "Weg"}, ["stale"]),
        ({ASK: "<a>{Wirt}</a> fragen"}, ["changed placeholder"]),
        ({DAYS: ("Ein Tag", "Tage")}, ["changed placeholder"]),
        ({ASK: "<a>{host}</a><script></script>"}, ["changed placeholder"]),
        ({ASK: "</a>{host}<a> fragen"}, ["changed markup"]),
    ],
)
def test_a_catalogues_faults_are_found(tmp_path, change, found):
    assert faults(write_catalogue(tmp_path, "de", RIGHT | change)) == found


def test_the_sites_own_catalogues_are_complete_and_current(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["update", "--check"])
    assert (main(), capsys.readouterr().out) == (False, "")
    assert {"de", "es", "fr"} <= available().keys()


def test_a_fuzzy_message_and_an_old_compiled_file_are_found(tmp_path):
    file = write_catalogue(tmp_path, "de", RIGHT)
    file.write_text(file.read_text().replace('msgid "Ask', '#, fuzzy\nmsgid "Ask'))

    assert faults(file) == ["fuzzy", "django.mo is older than django.po"]


def test_updating_keeps_what_still_holds(tmp_path):
    file = write_catalogue(tmp_path, "de", {ASK: RIGHT[ASK], "Gone": "Weg"})
    catalogues.write(file, catalogues.updated(catalogues.read(file), TEMPLATE))

    assert [each.string for each in list(catalogues.read(file))[1:]] == [RIGHT[ASK], ("", "")]
    assert faults(file) == ["missing"]


def test_messages_and_unmarked_text_are_found_in_each_kind_of_source(tmp_path):
    sources = {
        "games/a.py": 'Refusal("code", "No {x}", x=1)\nt(f"Glued {x}")\nt("Lacks {y}")',
        "games/a.js": 't("Copied"); t("{count} lane", "{count} lanes", { count });',
        "templates/a.html": '<p title="Bare">{% t %}Hi <b>{{ a.name }}</b>{% endt %} and more</p>',
    }
    for name, source in sources.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(source)
    found = list(scan(tmp_path))

    assert {each[1:4] for each in found if isinstance(each, Found)} == {
        ("Copied", "", "script"),
        ("{count} lane", "{count} lanes", "script"),
        ("No {x}", "", ""),
        ("Lacks {y}", "", ""),
        ("Hi <b>{a}</b>", "", ""),
    }
    assert [each.place for each in found if isinstance(each, Fault)] == [
        *("games/a.py:2", "games/a.py:3"),
        *["templates/a.html"] * 2,
    ]
