import psycopg

from tests.support.programs import wait_for


def test_errors_of_a_running_sites_worker_and_pages_become_alarms(site, smtp):
    site.make_players("ada")
    with psycopg.connect(site.environment["DATABASE_URL"], autocommit=True) as database:
        database.execute("UPDATE accounts_user SET is_staff = true")
        database.execute("ALTER TABLE games_review RENAME TO gone")
        wait_for(lambda: smtp.to("ada@example.org"), "the worker's alarm", 60)
        database.execute("ALTER TABLE django_session RENAME TO gone_too")
        assert site.request("/help/", headers={"Cookie": "sessionid=" + "a" * 32}).status == 500
        of_a_page = "SELECT 1 FROM games_alarm WHERE trace LIKE '/help/%'"
        wait_for(lambda: database.execute(of_a_page).fetchone(), "the page's alarm", 60)
    [mail] = smtp.to("ada@example.org")
    assert "ProgrammingError" in mail.get_body(["plain"]).get_content()
