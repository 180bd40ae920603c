"""A start collects the static files only if they or their sources have changed."""

import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.core.management import call_command

from domination_site import start_up
from web.static_files import BUNDLES, parts_of
from web.tags import bundle


@pytest.fixture
def start(settings, tmp_path, monkeypatch):
    """Does a start's collecting, of one small file, and says whether there was any to do."""
    (tmp_path / "source").mkdir()
    (tmp_path / "source/a.css").write_text("a { color: red }")
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATICFILES_DIRS, settings.STATIC_ROOT = [tmp_path / "source"], tmp_path / "static"
    storage = {"BACKEND": "web.static_files.CollectedStorage"}
    settings.STORAGES = settings.STORAGES | {"staticfiles": storage}
    calls = []

    def counted(*arguments, **options):
        calls.append(call_command(*arguments, **options))

    def start():
        calls.clear()
        start_up.collect_static_files()
        return bool(calls)

    monkeypatch.setattr(start_up, "call_command", counted)
    return start


def test_a_restart_collects_only_after_an_edit(start, tmp_path):
    assert [start(), start()] == [True, False]
    (tmp_path / "source/a.css").write_text("a { color: tan }")
    assert [start(), start()] == [True, False]
    assert any("tan" in path.read_text() for path in tmp_path.glob("static/a.*.css"))


@pytest.mark.parametrize("lost", ["a.*.css", "staticfiles.json"])
def test_a_lost_file_comes_back(start, tmp_path, lost):
    start()
    (path,) = (tmp_path / "static").glob(lost)
    path.unlink()
    start()
    assert path.exists()


@pytest.mark.parametrize("name", BUNDLES)
def test_a_bundle_is_one_link_to_its_parts_in_order(start, settings, tmp_path, name):
    (tmp_path / "source" / name).parent.mkdir(parents=True)
    for part in parts_of(name):
        assert finders.AppDirectoriesFinder().find(part)
        (tmp_path / "source" / part).write_text(f"/* Why. */ a('{part}')")
    start()
    (link,) = re.findall(r'"/static/([^"]+)"', bundle(name))
    served = (settings.STATIC_ROOT / link).read_text()
    assert served.split() == [f"a('{part}')" for part in parts_of(name)]

    (tmp_path / "source" / part).write_text("edited")
    start()
    collected = tmp_path.glob(f"static/{name.replace('.', '.*.')}")
    assert any("edited" in each.read_text() for each in collected)


@pytest.mark.parametrize("part", parts_of("games/at-table.js"))
def test_no_template_literal_holds_another(part):
    """rjsmin would take the inner one's text for code, and drop its spaces."""
    for literal in Path(finders.find(part)).read_text().split("`")[1::2]:
        assert literal.count("{") == literal.count("}"), literal
