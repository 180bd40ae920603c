"""The site's own name, what staff write about it, and the privacy notice."""

import re
from io import BytesIO

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.serializers import serialize
from django.template.loader import get_template, render_to_string
from django.test import Client
from PIL import ExifTags, Image, PngImagePlugin

from accounts.guests import merge_guest
from accounts.mail.account_mail import queue_account_mail
from accounts.models import AccountMail, User
from domination_site import environment
from domination_site.mail_settings import Inbox
from domination_site.papers import logo, summary
from domination_site.papers.markdown import line_html, page_html
from domination_site.papers.models import Papers
from games.drawing.link_picture import LinkPreview, panel_of
from games.maps import built_in_maps
from games.models import Message, StaffAction
from games.play import chat
from games.players.erasure import delete_account
from tests.support.mail import member

pytestmark = pytest.mark.django_db

NAME = "Jo & {Al}'s <Club>"
NAME_IN_HTML = "Jo &amp; {Al}&#x27;s &lt;Club&gt;"


@pytest.fixture
def staff(client):
    client.force_login(member("boss", is_staff=True))
    return client


def png(size=(300, 100)):
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Comment", "taken at home")
    Image.new("RGB", size, "red").save(file := BytesIO(), "PNG", pnginfo=notes)
    return file.getvalue()


def footer_links(client):
    return re.findall(r'href="(.*?)"', client.get("/help/").text.partition("<footer")[2])


def test_the_name_shows_as_text_wherever_the_site_names_itself(client, settings, monkeypatch):
    settings.SITE_NAME = NAME
    queue_account_mail("login_code", "a@example.org", {"code": "123"})
    mail = AccountMail.objects.get()
    pages = [client.get(path).text for path in ("/help/", "/privacy/", "/accounts/login/")]
    for html in (*pages, mail.html, render_to_string("500.html")):
        assert NAME_IN_HTML in html
        assert "Domination" not in html
    assert NAME in mail.subject
    assert client.get("/site.webmanifest").json()["name"] == NAME
    assert f'title: "{NAME}"' in client.get("/service-worker.js").text
    poster = LinkPreview(built_in_maps()["known-world"], ("A game",), (), ())
    assert "&lt;club&gt;" in str(next(panel_of(poster))).lower()
    monkeypatch.setenv("SITE_NAME", "Harbour, Inc")
    assert environment.mail_sender("example.org") == '"Harbour, Inc" <domination@example.org>'


@pytest.mark.parametrize("name", ["x" * 41, "a\x1bb"])
def test_a_name_that_cannot_be_shown_stops_the_start(monkeypatch, name):
    monkeypatch.setenv("SITE_NAME", name)
    with pytest.raises(environment.BadSetting, match="SITE_NAME"):
        environment.site_name()


def test_the_admin_bears_the_name(staff, settings):
    settings.SITE_NAME = NAME
    page = staff.get("/admin/").text
    assert NAME_IN_HTML in page
    assert "Django" not in page


def test_pages_link_only_what_staff_have_written(staff):
    assert footer_links(staff) == ["/rules/", "/help/", "/privacy/"]
    texts = {"terms": "# Be *kind*", "imprint": "Jo\r\n1 Quay", "announcement": "**Friday**"}
    assert staff.post("/staff/site/", {**texts, "contact": "jo@example.org"}).status_code == 302
    assert footer_links(staff)[3:] == ["/terms/", "/imprint/", "mailto:jo@example.org"]
    assert "<h2>Be <em>kind</em></h2>" in staff.get("/terms/").text
    assert "Jo<br" in staff.get("/imprint/").text
    assert "<strong>Friday</strong>" in staff.get("/rules/").text
    assert StaffAction.objects.get().kind == StaffAction.Kind.EDIT_SITE

    visitor = Client()
    assert visitor.get("/accounts/signup/").text.count('href="/terms/"') == 2
    staff.post("/staff/site/", {"initial-terms": "# Be *kind*", "terms": ""})
    assert Papers.load().imprint  # this form left it alone
    assert "/terms/" not in visitor.get("/accounts/signup/").text
    assert visitor.get("/terms/").status_code == 404


def test_an_edit_elsewhere_arrives_soon_and_pages_make_no_query_meanwhile(
    client, monkeypatch, django_assert_num_queries
):
    monkeypatch.setattr(summary, "monotonic", lambda: 0)
    summary.remember(Papers.load())
    Papers.objects.create(pk=1, terms="Be kind.")
    with django_assert_num_queries(0):
        assert "/terms/" not in footer_links(client)
    monkeypatch.setattr(summary, "monotonic", lambda: summary.KEPT_SECONDS)
    with django_assert_num_queries(1):
        assert "/terms/" in footer_links(client)
        assert "/terms/" in footer_links(client)


@pytest.mark.parametrize("to_html", [page_html, line_html])
def test_markdown_carries_no_script_and_loads_nothing(to_html):
    html = to_html(
        "<script>x</script>\n\n<b onclick=x>b</b> [a](javascript:x) [b](JaVa&#83;cript:x) "
        "<vbscript:x> [c](data:image/png;x) ![d](https://example.org/d.png) "
        '[e](/rules/ "\\" onclick=\\"x")'
    )
    assert re.findall(r"<(?!/|p>|br )[^>]*>", html) == [
        '<a href="https://example.org/d.png">',
        '<a href="/rules/" title="&quot; onclick=&quot;x">',
    ]


@pytest.mark.parametrize("to_html", [page_html, line_html])
def test_addresses_become_links_as_people_type_them(to_html):
    html = to_html(
        "See https://a.example/?b=1&c=2, [map](b.example/map) or jo@example.org. "
        "[www.example.org](/help/) `https://c.example` <www.example.org/<b>"
    )
    assert re.findall(r"<a href=(.*?)>", html)[:4] == [
        '"https://a.example/?b=1&amp;c=2"',
        '"https://b.example/map"',
        '"mailto:jo@example.org"',
        '"/help/"',
    ]
    assert '"/help/">www.example.org</a> <code>https://c.example</code>' in html
    assert "<b>" not in html


def test_a_table_needs_no_inline_style_and_an_announcement_is_one_paragraph():
    assert "<td>1</td>" in page_html("| a |\n|--:|\n| 1 |")
    assert line_html("Friday\n\n\nat 7") == "Friday at 7"


@pytest.mark.parametrize(("ink", "ground"), [("black", (255, 255, 255)), ("gold", (16, 55, 77))])
def test_a_transparent_logo_gets_a_ground_that_it_shows_on(ink, ground):
    picture = Image.new("RGBA", (40, 40))
    picture.paste(ink, (10, 10, 30, 30))
    picture.save(file := BytesIO(), "PNG")
    assert Image.open(BytesIO(logo.read_logo(file).app_icon)).getpixel((100, 100)) == ground


def test_a_logo_is_drawn_afresh_and_stays_until_it_is_removed(staff):
    staff.post("/staff/site/", {"logo": SimpleUploadedFile("a.png", png() + b"<script>")})
    staff.post("/staff/site/", {"terms": "Be kind."})
    small = re.search(r'<img src="(.*?)"', staff.get("/help/").text)[1]
    (icon,) = staff.get("/site.webmanifest").json()["icons"]
    assert staff.get("/favicon.ico").url == icon["src"]
    for url, side in ((small, 96), (icon["src"], 512)):
        sent = staff.get(url).content
        assert b"script" not in sent
        assert b"home" not in sent
        picture = Image.open(BytesIO(sent)).convert("RGB")
        assert (picture.size, picture.getpixel((48, 48))) == ((side, side), (255, 0, 0))
    staff.post("/staff/site/", {"remove_logo": "on"})
    assert staff.get(small).status_code == 404
    assert "/logo.png" not in staff.get("/help/").text


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"<svg onload='x'/>", "no_picture"),
        (png()[:120], "no_picture"),
        (png((logo.LONGEST_SIDE + 1, 1)), "too_many_pixels"),
        (png().ljust(logo.MOST_MEGABYTES * 2**20 + 1), "too_large"),
    ],
    ids=["svg", "cut short", "wide", "heavy"],
)
def test_a_bad_logo_saves_nothing_and_loses_no_words(staff, content, code):
    sent = {"terms": "Be kind.", "logo": SimpleUploadedFile("a.png", content)}
    response = staff.post("/staff/site/", sent)
    assert response.context["form"].has_error("logo", code)
    assert "Be kind." in response.text
    assert not Papers.objects.exists()


def test_a_logo_in_sixteen_bit_grey_keeps_its_shade():
    Image.new("I;16", (8, 8), 100 * 257).save(file := BytesIO(), "PNG")
    assert Image.open(BytesIO(logo.read_logo(file).logo)).getpixel((48, 48)) == (100, 100, 100, 255)


def test_a_photo_is_turned_upright_even_if_its_other_tags_are_damaged():
    tags = Image.Exif()
    tags.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Software: "x"})
    damaged = tags.tobytes().replace(b"\x01\x31", b"\x01\x00")  # a width that is a word
    photo = Image.new("RGB", (20, 10), "red")
    photo.paste("blue", (10, 0, 20, 10))
    photo.save(file := BytesIO(), "PNG", exif=damaged)
    upright = Image.open(BytesIO(logo.read_logo(file).logo))
    assert [upright.getpixel((48, y))[:3] for y in (5, 90)] == [(255, 0, 0), (0, 0, 255)]


def test_the_notice_names_who_receives_mail_under_these_settings(client, settings):
    assert "sends no email" in client.get("/privacy/").text
    assert 'id="mailbox"' not in client.get("/privacy/").text
    assert "where each email went" in client.get("/privacy/").text  # kept without a mailbox too
    del settings.EMAIL_FILE_PATH
    settings.EMAIL_HOST = "smtp.example.org"
    settings.INBOX = Inbox("imap.example.org", 993, "jo", "hunter2", "INBOX", False, True, True)
    notice = client.get("/privacy/").text
    assert "smtp.example.org" in notice
    assert "imap.example.org" in notice
    assert "sends no email" not in notice


def test_deleting_an_account_erases_the_others_on_its_device_as_the_notice_says(client):
    client.force_login(mum := member("mum"))
    client.post("/games/play-here/", {"name_1": "mum", "name_2": "Mia"})
    mia = mum.companions.get()
    chat.say(game_id := mia.seats.get().game_id, mia, "I am Mia")
    chat.save_notes(game_id, mia, "Mia's plan")
    delete_account(mum)
    stored = serialize("json", [*User.objects.all(), *Message.objects.all(), *mia.seats.all()])
    assert "Mia" not in stored
    assert User.objects.get(pk=mia.pk).display_name == "Former player"


def test_no_hash_of_a_network_stays_once_a_guest_joins_their_account():
    guest = User.objects.create_user("guest-1", is_guest=True, network="hash")
    merge_guest(member("jo"), guest)
    assert not User.objects.exclude(network="").exists()


def test_the_notice_accounts_for_every_model_that_points_at_a_user():
    """Say in the notice what a new model holds and for how long, and name it in a comment there."""
    source = get_template("papers/privacy.html").template.source
    named = set(re.findall(r"\w+\.[A-Z]\w+", " ".join(re.findall(r"{#(.*?)#}", source))))
    personal = {
        model._meta.label
        for model in apps.get_models()
        if any(field.related_model is User for field in model._meta.get_fields() if field.concrete)
    }
    assert personal - named == set()
    assert named <= {model._meta.label for model in apps.get_models()}


def test_a_paper_is_turned_into_html_once_for_each_wording(client):
    page_html.cache_clear()
    for terms in ("Be kind.", "Be fair."):
        Papers.objects.update_or_create(pk=1, defaults={"terms": terms, "imprint": "Jo"})
        for _ in range(3):
            assert terms in client.get("/terms/").text
            assert "<p>Jo</p>" in client.get("/imprint/").text
    assert page_html.cache_info().misses == 3
