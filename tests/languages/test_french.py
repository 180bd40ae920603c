"""What French writes differently, from its real catalogue."""

import re
from datetime import date

import pytest

from games.drawing.charts import Series, line_chart
from games.engine.actions import Build
from games.engine.cards import cards
from languages.speaking import speaking
from languages.times import when
from tests.support.positions import position, refusal


@pytest.mark.parametrize(
    ("language", "day", "words"),
    [
        ("fr", 1, "1er\xa0février 2027"),
        ("fr", 11, "11\xa0février 2027"),
        ("es", 1, "1 de febrero de 2027"),
        ("de", 1, "1.\xa0Februar 2027"),
        ("en", 1, "1 February 2027"),
    ],
)
def test_only_the_first_of_a_month_is_an_ordinal(language, day, words):
    with speaking(language):
        assert when(date(2027, 2, day), "date") == words


def test_a_price_has_figures():
    refused = refusal(position(hand=cards(wood=1)), Build("boat", "a"))
    with speaking("fr"):
        assert refused.message.startswith("Un bateau coûte 1\xa0bois et 1\xa0laine. ")


def test_a_chart_is_read_aloud_with_a_decimal_comma():
    with speaking("fr"):
        chart = line_chart("Revenus", "", [Series("Ada", [(1, 0.0), (2, 1.8), (3, 0.5)])])
    assert "de 0 à 0,5, avec un maximum de 1,8." in repr(chart)


@pytest.mark.django_db
def test_a_dies_face_is_read_aloud_with_a_space_before_its_colon(client):
    page = client.get("/rules/", headers={"Accept-Language": "fr"}).text
    assert re.findall(r'"visually-hidden">(\d)\xa0:', page) == list("123456")
