"""Which tests are marked `slow`, and which start first. Paths are from `tests/`."""

import pytest

# Begun last, one of these would leave the other processes idle.
LONGEST = (
    "clubs/tournaments/test_two_seasons.py",
    "drill/",
    "browser/test_whole_game.py",
    "season/",
    "release/",
    "site/",
)
SLOW_PATHS = (
    *LONGEST,
    "accounts/test_being_told.py",
    "accounts/test_names.py",
    "accounts/test_no_password.py",
    "accounts/test_one_network.py",
    "accounts/test_upgrade.py",
    "analysis/test_answers.py",
    "analysis/test_reviews.py",
    "api/test_bounds.py",
    "api/test_outside_programs.py",
    "bots/test_suggestions.py",
    "bots/test_training.py",
    "bots/test_whole_games.py",
    "browser/",
    "clubs/test_club_members.py",
    "clubs/test_club_play.py",
    "clubs/test_club_privacy.py",
    "clubs/test_finding_the_way.py",
    "clubs/test_mishaps.py",
    "clubs/test_tables_for_others.py",
    "clubs/tournaments/test_leagues.py",
    "clubs/tournaments/test_pages.py",
    "clubs/tournaments/test_results.py",
    "history/review/test_overview.py",
    "history/review/test_pages.py",
    "history/test_files.py",
    "history/test_long_logs.py",
    "history/test_replay.py",
    "languages/test_every_page.py",
    "lobby/arranged/test_audience.py",
    "lobby/arranged/test_last_day.py",
    "lobby/test_finding_opponents.py",
    "lobby/test_game_lists.py",
    "lobby/test_handing_over.py",
    "lobby/test_hosting.py",
    "lobby/test_invitations.py",
    "lobby/test_link_previews.py",
    "lobby/test_one_form.py",
    "lobby/test_waiting_room.py",
    "notices/chat/test_table_hook.py",
    "notices/email/test_channels.py",
    "notices/email/test_lead_and_picture.py",
    "notices/email/test_other_notices.py",
    "notices/email/test_refusals.py",
    "notices/email/test_seat_notices.py",
    "notices/email/test_smtp.py",
    "play/test_sweep.py",
    "players/test_confirming_a_seat.py",
    "ratings/test_earlier_results.py",
    "ratings/test_said_beforehand.py",
    "staff/test_unreadable_games.py",
    "store/test_big_game.py",
    "table/test_same_help.py",
    "table/test_talk_and_options.py",
    "table/test_weight.py",
    "test_huge_numbers.py",
    "test_route_guards.py",
)
SLOW_FIXTURES = {"browser", "live_server", "new_site", "dovecot"}


def path_of(item):
    return item.nodeid.removeprefix("tests/")


def uses_database(item):
    return item.get_closest_marker("django_db") or {"db", "transactional_db"} & {*item.fixturenames}


def mark_slow_tests(items):
    """Of a test that uses the database, only the first case counts as quick."""
    seen = set()
    for item in items:
        test = item.nodeid.partition("[")[0]
        if (
            path_of(item).startswith(SLOW_PATHS)
            or SLOW_FIXTURES.intersection(item.fixturenames)
            or (test in seen and uses_database(item))
        ):
            item.add_marker(pytest.mark.slow)
        seen.add(test)


def starting_place(item):
    starts = [path_of(item).startswith(path) for path in LONGEST]
    return [*starts, True].index(True)
