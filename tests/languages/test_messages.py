import json
import pickle
from datetime import UTC, datetime, timedelta

import pytest
from django.template import engines
from django.utils.translation import gettext

from games.engine.errors import Refusal
from languages.current import cache_by_language
from languages.formats import either, listed, number, percent
from languages.messages import Message, t
from languages.speaking import speaking
from languages.stored import stored, worded
from languages.times import duration, when
from tests.support.languages import languages_in, write_catalogue

GERMAN = {
    "Hello": 'Hallo <script>"x"</script>',
    "{name} won": "{name} gewann {name.__class__} {other}",
    ("{count} day", "{count} days"): ("{count} Tag", "{count} Tage"),
    "Ask <a>{host}</a> or <a2>us</a>.": "<a2>Uns</a> oder <a>{host}</a> fragen<img src=x>.",
    "Ends {end}, in {span}: {who}": "Endet am {end}, in {span:inflected}: {who}",
    "date pattern|d MMMM": "d. MMMM",
    "after a preposition|under a minute": "weniger als einer Minute",
}

pytestmark = pytest.mark.usefixtures("german")


def render(source, language="de", **context):
    with speaking(language):
        return engines["django"].from_string(source).render(context)


def test_a_translation_reads_only_the_values_that_it_is_given():
    with speaking("de"):
        assert t("{name} won", name="{other}") == "{other} gewann {name.__class__} {other}"


def test_django_speaks_the_same_language_and_both_go_back():
    with speaking("de"):
        assert gettext("Password") == "Passwort"
        with speaking("no such language"):
            assert (gettext("Password"), t("Hello")) == ("Password", "Hello")
    assert (gettext("Password"), t("Hello")) == ("Password", "Hello")


@pytest.mark.parametrize(
    "source", ['{% t "Hello" %}', "{% t %} Hello\n{% endt %}", '{{ "Hello"|t }}']
)
def test_a_translation_cannot_inject_markup(source):
    assert render(source) == "Hallo &lt;script&gt;&quot;x&quot;&lt;/script&gt;"


def test_a_translation_may_move_the_templates_own_markup():
    source = '{% t %}Ask <a href="{{ url }}">{{ game.host }}</a> or <a href="/">us</a>.{% endt %}'
    assert render(source, url="/a?b&c", game={"host": "<Ada>"}) == (
        '<a href="/">Uns</a> oder <a href="/a?b&amp;c">&lt;Ada&gt;</a> fragen&lt;img src=x&gt;.'
    )


def test_one_template_serves_each_language_and_count():
    source = "{% t count=n %}{{ count }} day{% plural %}{{ count }} days{% endt %}"
    template, said = engines["django"].from_string(source), []
    for language in ("en", "de"):
        with speaking(language):
            said += [template.render({"n": count}) for count in (1, 1200)]
    assert said == ["1 day", "1,200 days", "1 Tag", "1.200 Tage"]


def test_lists_and_numbers_follow_the_language():
    def say():
        return listed("abc"), either("ab"), number(1234.5, 1), percent(58)

    assert say() == ("a, b and c", "a or b", "1,234.5", "58%")
    with speaking("de"):
        assert say() == ("a, b und c", "a oder b", "1.234,5", "58\xa0%")


def test_a_length_of_time_is_never_rounded_up():
    assert duration(timedelta(hours=47, minutes=59)) == "1 day 23 hours"
    assert duration(timedelta(seconds=59)) == "under a minute"


def test_a_stored_message_is_worded_for_its_reader():
    end, span = when(datetime(2027, 3, 4, tzinfo=UTC), "day"), duration(timedelta(seconds=5))
    message = Message("Ends {end}, in {span}: {who}", end=end, span=span, who=["Ada", "Bo"])
    row = json.loads(json.dumps(stored(message)))

    assert worded(row) == "Ends 4 March, in under a minute: Ada and Bo"
    with speaking("de"):
        assert worded(row) == "Endet am 4. März, in weniger als einer Minute: Ada und Bo"
        assert worded("Older rows show") == "Older rows show"


def test_a_refusal_keeps_its_values_and_is_worded_when_read():
    refusal = pickle.loads(pickle.dumps(Refusal("over", "{name} won", name="Ada")))

    assert (refusal.code, refusal.values, refusal.message) == ("over", {"name": "Ada"}, "Ada won")
    with speaking("de"):
        assert refusal.message.startswith("Ada gewann")


def test_cached_words_are_kept_by_language():
    days = cache_by_language(maxsize=4)(lambda count: duration(timedelta(days=count)))

    assert days(2) == "2 days"
    with speaking("de"):
        assert days(2) == "2 Tage"


@pytest.mark.parametrize(
    ("join", "words", "expected"),
    [
        (listed, ["Ada", "Bo", "Inés"], "Ada, Bo e Inés"),
        (listed, ["Ada", "Hilda"], "Ada e Hilda"),
        (listed, ["Ada", "Hierro"], "Ada y Hierro"),
        (listed, ["Inés", "Olga"], "Inés y Olga"),
        (listed, ["Inés"], "Inés"),
        (either, ["Anvil", "Ochre"], "Anvil u Ochre"),
        (either, [7, 8], "7 u 8"),
        (either, [3, 4], "3 o 4"),
    ],
)
def test_a_spanish_conjunction_changes_before_its_own_sound(tmp_path, join, words, expected):
    write_catalogue(tmp_path, "es", {})
    with languages_in(tmp_path), speaking("es"):
        assert join(words) == expected


def test_a_language_can_join_the_two_units_of_a_duration(tmp_path):
    write_catalogue(tmp_path, "es", {"{larger} {smaller}": "{larger} y {smaller}"})
    with languages_in(tmp_path), speaking("es"):
        assert duration(timedelta(hours=28)) == "1 day y 4 hours"
        assert duration(timedelta(hours=28)).inflected == "1 day y 4 hours"
        assert duration(timedelta(hours=24)) == "1 day"
