import copy
import shutil
from pathlib import Path

import pytest
from django.template import Context, Template
from django.utils.autoreload import file_changed

from domination_site.template_loader import unindented

TEMPLATES = Path(__file__).parents[2] / "templates"


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("<p>\n  One\n  two.\n</p>\n", "<p>One two.</p>\n"),
        ("<b>One</b>\n<i>two</i>", "<b>One</b> <i>two</i>"),
        ("See\n<a href='/'>\n  this\n</a>\ntoo", "See <a href='/'>this</a> too"),
        ("See<b>\n  this\n</b>too", "See<b> this </b>too"),
        (
            "A\n{% if b %}\n  b\n{% else %}\n  c\n{% endif %}\nd",
            "A {% if b %}b{% else %}c{% endif %} d",
        ),
        ("A{% if b %}\n  b\n{% endif %}c", "A{% if b %} b {% endif %}c"),
        ("{% for a in b %}\n  {{ a }}\n{% endfor %}", "{% for a in b %}{{ a }} {% endfor %}"),
        ("<i\n  {% if a %} hidden{% endif %}>", "<i{% if a %} hidden{% endif %}>"),
        ("A\n{% if b %} b{% endif %}c", "A {% if b %} b{% endif %}c"),
        ("{% include 'a' with b=1\n  c=2 %}", "{% include 'a' with b=1 c=2 %}"),
        ("<pre>if a:\n    b\n</pre>", "<pre>if a:\n    b\n</pre>"),
        ("<textarea>\n a</textarea>", "<textarea>\n a</textarea>"),
    ],
)
def test_indentation_goes_and_words_stay_apart(written, read):
    assert unindented(written) == read


def test_lines_stay_near_the_python_limit():
    too_long = [
        f"{path.relative_to(TEMPLATES)}:{number}"
        for path in TEMPLATES.rglob("*.html")
        for number, line in enumerate(path.read_text().splitlines(), start=1)
        if len(line) > 110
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


def test_plain_text_is_read_as_written(folder):
    (folder / "mail.txt").write_text("One\n\n    two\n")
    assert Template("{% include 'mail.txt' %}").render(Context()) == "One\n\n    two\n"


@pytest.mark.parametrize(
    ("tag", "name"),
    [
        ("{% part 'count' resource='ore' count=1 %}", "games/table/parts/_count.html"),
        ("{{ hand|each_card:'count' }}", "games/table/parts/_count.html"),
        ("{% game_art %}", "games/drawing/_art.svg"),
    ],
)
def test_what_is_drawn_once_follows_a_reload(folder, tag, name):
    page = Template("{% load drawing %}" + tag)
    assert "edited" not in page.render(Context({"hand": (1, 0, 0, 0, 0)}))

    (folder / name).write_text("edited")
    file_changed.send(sender=None, file_path=folder / name)
    assert "edited" in page.render(Context({"hand": (1, 0, 0, 0, 0)}))
