"""The lessons and the practice table under them, through plain forms."""

import html
import random
import re
from dataclasses import replace

import pytest
from django.test import Client
from django.utils import timezone

from games.engine.actions import Build, EndTurn, PickWild, Resign, Roll, Sail
from games.engine.cards import cards
from games.engine.dice import seeded_dice
from games.engine.errors import Refusal
from games.engine.turn import legal_actions
from games.lessons import practice_views
from games.lessons.practice import MOST_STEPS, Attempt, Banner, Link
from games.lessons.syllabus import lessons
from games.lobby import invitations
from games.table.choices import move_value
from tests.support.games import all_rows, pass_turn, past_setup
from tests.support.mail import delivered, member, path_in
from tests.support.newcomers import private_game
from tests.test_rules_versions import ODD

pytestmark = pytest.mark.django_db

NOWHERE = Link("", "")
LESSONS = {each.slug: each for each in lessons()}


def practice_of(lesson):
    return lesson.practice("", NOWHERE, NOWHERE)


def taught(lesson):
    return [task.move for task in lesson.ways[0]]


def play(client, slug, steps):
    page = client.get(f"/learn/{slug}/")
    for step in steps:
        page = client.post(page.request["PATH_INFO"], {"move": move_value(*step)}, follow=True)
    return page


def lessons_link(text):
    found = re.search(r"/learn/\?then=[^\s\"]+", text)
    return found and html.unescape(found[0])


@pytest.mark.parametrize("lesson", lessons(), ids=LESSONS)
def test_after_any_move_the_words_lead_to_the_goal_or_to_undo(lesson):
    practice = practice_of(lesson)
    for done in range(len(taught(lesson))):
        steps = taught(lesson)[:done]
        for action in legal_actions(Attempt(practice, steps).state):
            attempt = Attempt(practice, [*steps, [action]])
            banner = practice.judge(attempt)
            if banner.tone == "bad":
                assert banner.is_final
                assert [action] != taught(lesson)[done]
                continue
            while not lesson.goal(attempt):
                attempt = Attempt(practice, [*attempt.steps, lesson.next_task(attempt).move])
            assert len(attempt.steps) <= len(taught(lesson)) + 2


def test_what_the_morals_say_is_what_happened():
    def last(slug, kind):
        played = Attempt(practice_of(LESSONS[slug]), taught(LESSONS[slug])).played
        return [event for done in played for event in done.events if event["kind"] == kind][-1]

    tie = last("armies", "attacked")
    assert tie["dice"][0] + tie["army"] == tie["dice"][1] + tie["bonus"]
    held = last("defending", "attacked")
    assert (held["seat"], held["against"], held["won"]) == (1, "defense", False)
    paid = last("cities", "paid")
    assert paid["seat"] == 0
    assert f"paid you {paid['count']} {paid['resource']}." in LESSONS["cities"].moral


def test_other_rules_change_the_figures_and_the_lessons_still_end():
    for usual, odd in zip(lessons(), lessons(ODD), strict=True):
        assert [task.words for task in odd.ways[0]] != [task.words for task in usual.ways[0]]
        assert odd.goal(Attempt(practice_of(odd), taught(odd))), odd.slug


def test_a_lost_battle_is_undone_and_nothing_is_stored(client):
    client.force_login(member("Ada"))
    before = all_rows(None)
    page = play(client, "defending", [[Build("army", "barley")]])
    assert "only a defense holds" in page.text
    assert 'name="move"' not in page.text.split('id="prebuilt-sheets"')[0]
    page = client.post(page.request["PATH_INFO"], {"undo": 1}, follow=True)
    assert page.request["PATH_INFO"] == "/learn/defending/"
    assert "Next lesson" in play(client, "defending", taught(LESSONS["defending"])).text
    assert all_rows(None) == before


@pytest.mark.parametrize(
    ("move", "said"),
    [
        ("[", "JSON"),
        (move_value(EndTurn()), "Roll the die first"),
        (move_value(Resign()), "nobody here"),
    ],
)
def test_a_refused_move_says_why_and_changes_nothing(client, move, said):
    page = client.post("/learn/income/", {"move": move}, follow=True)
    assert said in page.text
    assert page.request["PATH_INFO"] == "/learn/income/"


def test_moves_that_are_mangled_or_another_lessons_start_it_again(client):
    path = play(client, "income", [[Roll()]]).request["PATH_INFO"]
    for other in (path[:-3] + "/", path.replace("income", "castle"), "/learn/income/é/"):
        page = client.get(other, follow=True)
        assert "starts again" in page.text
        assert page.request["PATH_INFO"].count("/") == 3


@pytest.mark.parametrize("show", ["offer", "plan", "resign", "suggestion"])
def test_no_sheet_opens_that_needs_a_stored_game(client, show):
    page = client.get("/learn/castle/", {"show": show})
    assert (page.status_code, 'id="sheet"' in page.text) == (200, False)


def test_a_try_without_a_rival_has_its_turns_dice_and_ends_with_the_turn():
    start = LESSONS["income"].start
    practice = replace(
        practice_of(LESSONS["income"]),
        start=start._replace(rules=start.rules.at_pace(3), rolls_left=3),
        dice=lambda: seeded_dice(random.Random(4)),
        judge=lambda attempt: Banner(""),
        rival=None,
    )
    attempt = Attempt(practice, [[Roll()], [EndTurn()]])
    assert attempt.actions == [Roll(), Roll(), Roll(), EndTurn()]
    assert attempt.is_over
    with pytest.raises(Refusal, match="over"):
        Attempt(practice, [*attempt.steps, [PickWild("ore")]])


def test_a_try_has_a_longest_length():
    lesson = LESSONS["castle"]
    to_and_fro = [[Sail("barley", "haven")], [Sail("haven", "barley")]] * MOST_STEPS
    practice = replace(practice_of(lesson), start=lesson.start.with_hand(0, cards()))
    assert not Attempt(practice, to_and_fro[:MOST_STEPS]).is_over
    with pytest.raises(Refusal, match="at most"):
        Attempt(practice, to_and_fro)


def test_an_invitations_mail_and_page_offer_lessons_that_lead_back_to_it():
    host = member("Ada")
    game = private_game(host)
    invitations.invite_all(game.pk, host, "bob@example.org")
    (mail,) = delivered("bob@example.org")
    assert lessons_link(mail.alternatives[0][0]) == lessons_link(mail.body)
    for text in (mail.body, Client().get(path_in(mail), follow=True).text):
        browser = Client()
        browser.get(lessons_link(text))
        end = play(browser, "castle", taught(LESSONS["castle"]))
        back = html.unescape(re.search(r'href="([^"]+)">To your game', end.text)[1])
        assert "Ada invites you to play" in browser.get(back, follow=True).text


def test_a_member_is_offered_them_only_until_their_first_move(client):
    host, new, old = member("Ada"), member("Bob"), member("Cleo")
    pass_turn(past_setup(users=[old, member("Dan")]))
    game = private_game(host)
    invitations.invite_all(game.pk, host, "Bob, Cleo")
    mail = {each.to[0]: each.body for each in delivered() if "Invitation" in each.subject}
    for user in (new, old):
        client.force_login(user)
        for text in (mail[user.email], client.get(f"/games/{game.pk}/").text):
            assert bool(lessons_link(text)) == (user is new)


@pytest.mark.parametrize("then", ["//example.org/", "/accounts/logout/", "/games/a/\n"])
def test_the_last_lesson_leads_back_only_to_a_game(client, then):
    client.get("/learn/", {"then": then})
    end = play(client, "castle", taught(LESSONS["castle"])).text
    assert ("To your game" in end, "Play now" in end) == (False, True)


def test_a_finished_lesson_is_ticked_off_and_the_list_leads_to_the_next(client):
    first, second, *_ = lessons()
    play(client, first.slug, taught(first)[:-1])
    assert 'aria-label="Done"' not in client.get("/learn/").text
    play(client, first.slug, taught(first))
    page = client.get("/learn/").text
    assert page.count('aria-label="Done"') == 1
    assert f"Go on with “{second.title}”" in page
    for lesson in lessons():
        play(client, lesson.slug, taught(lesson))
    page = client.get("/learn/").text
    assert (page.count('aria-label="Done"'), "Play a game" in page) == (len(lessons()), True)


def test_a_network_has_a_limit_against_which_a_long_try_counts_more(
    client, monkeypatch, time_machine
):
    time_machine.move_to(timezone.now(), tick=False)
    lesson = LESSONS["castle"]
    long_try = play(client, lesson.slug, taught(lesson)[:1]).request["PATH_INFO"]
    monkeypatch.setattr(practice_views, "PAGES", replace(practice_views.PAGES, name="few", times=2))
    monkeypatch.setattr(practice_views, "_ACTIONS_A_PAGE", len(taught(lesson)[0]))
    assert [client.get(long_try).status_code for _ in range(2)] == [200, 429]
    assert client.get("/learn/castle/").status_code == 429
    assert client.get("/learn/castle/", REMOTE_ADDR="192.0.2.7").status_code == 200
