from playwright.sync_api import expect

from clubs import members
from clubs.models import Club, Tournament
from clubs.tournaments import tournament_changes
from tests.browser.test_lobby import check
from tests.support.mail import member
from tests.support.tournaments import people, play_out


def test_a_phone_makes_a_club_enters_its_tournament_and_reads_the_final_table(new_page):
    phone = new_page(member("ada"), phone=True)
    phone.goto("/clubs/new/")
    phone.get_by_label("Name of the club").fill("Tuesday Tides")
    phone.get_by_label("Name of the club").press("Enter")
    phone.get_by_role("link", name="New tournament").click()
    phone.get_by_label("Pools, then a final").check()
    expect(phone.locator("#forecast")).to_contain_text("The final can take")
    phone.get_by_role("textbox", name="Name").fill("Spring Cup")
    check(phone)
    phone.get_by_role("button", name="Create tournament").click()
    phone.get_by_role("button", name="Enter", exact=True).click()
    expect(phone.get_by_role("heading", name="You are in")).to_be_visible()
    check(phone)

    club, tournament = Club.objects.get(), Tournament.objects.get()
    for user in people(2):
        members.join(club.pk, user, club.invite_key)
        tournament_changes.enter(tournament.pk, user)
    phone.get_by_role("button", name="Start now").click()
    phone.get_by_role("button", name="Yes, start").click()
    expect(phone.get_by_role("link", name="your 2 games")).to_be_visible()
    check(phone)

    play_out(tournament)
    phone.reload()
    expect(phone.get_by_text("You came 1st of 3")).to_be_visible()
    table = phone.get_by_role("region", name="Final table")
    expect(table.get_by_role("rowheader")).to_have_text(["1 ada", "2 p00", "3 p01"])
    check(phone)
    table.get_by_role("link").first.click()
    phone.wait_for_url("**/games/*/")
