import copy
import re
import shutil
from pathlib import Path

import pytest
from django.template import Context, Template, TemplateSyntaxError
from django.template.loader import get_template
from django.utils.autoreload import file_changed

TEMPLATES = Path(__file__).parents[2] / "templates"
TAG = re.compile("{%.*?%}|{{.*?}}|{#.*?#}")
UNBREAKABLE = re.compile(r'{%((?!%}).)*%}|[\w-]+="[^"]*">?')


def lines():
    for path in sorted([*TEMPLATES.rglob("*.html"), *TEMPLATES.rglob("*.svg")]):
        for number, line in enumerate(path.read_text().splitlines(), start=1):
            yield f"{path.relative_to(TEMPLATES)}:{number}", line


def test_no_tag_runs_over_a_line():
    """Django would print it as text, and raise nothing."""
    assert [place for place, line in lines() if re.search("{[%{#]", TAG.sub("", line))] == []


def test_lines_stay_near_the_python_limit():
    """A line may be longer for the sake of one tag or attribute, which can't be broken."""
    too_long = [
        place
        for place, line in lines()
        if len(line) > 110 and ".html" in place and not UNBREAKABLE.fullmatch(line.strip())
    ]
    assert too_long == []


@pytest.fixture
def folder(settings, tmp_path):
    """A copy of the templates, which the site now reads."""
    shutil.copytree(TEMPLATES, tmp_path, dirs_exist_ok=True)
    engines = copy.deepcopy(settings.TEMPLATES)
    engines[0]["DIRS"] = [tmp_path]
    settings.TEMPLATES = engines
    yield tmp_path
    file_changed.send(sender=None, file_path=tmp_path / "base.html")


def test_an_error_names_its_true_line(folder):
    (folder / "wrong.html").write_text("<p>\n  One\n  {% no_such_tag %}\n</p>\n")
    with pytest.raises(TemplateSyntaxError, match="line 3"):
        get_template("wrong.html")


@pytest.mark.parametrize(
    ("tag", "name"),
    [
        ("{% part 'count' resource='ore' count=1 %}", "games/table/parts.html"),
        ("{{ hand|each_card:'count' }}", "games/table/parts.html"),
        ("{% game_art %}", "games/drawing/_art.svg"),
    ],
)
def test_what_is_drawn_once_follows_a_reload(folder, tag, name):
    page = Template("{% load drawing %}" + tag)
    assert "edited" not in page.render(Context({"hand": (1, 0, 0, 0, 0)}))

    (folder / name).write_text((folder / name).read_text().replace("<s", "edited<s"))
    file_changed.send(sender=None, file_path=folder / name)
    assert "edited" in page.render(Context({"hand": (1, 0, 0, 0, 0)}))
