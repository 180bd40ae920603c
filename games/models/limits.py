"""Limits that the site enforces, and that pages, forms and mails tell of."""

from datetime import timedelta

DAYS_A_YEAR = 30  # of vacation
IDLE_FOR = timedelta(days=90)  # until a game without a clock is abandoned
LIVE_TABLE_FRESH_FOR = timedelta(minutes=10)  # Find me a game then wants its players at the page
MAX_MOVES_A_TURN = 500
MAX_NOTES_LENGTH = 5000
MAX_TURNS_IN_A_ROW = 5  # played by standing orders alone
MISSES_TO_FORFEIT = 3
OPEN_FOR = timedelta(days=14)  # how long a game waits for its seats to fill
SHORTEST_TURN_WITH_ABSENCE = timedelta(hours=12)
FIRST_REVIEWED_ROUND = 2  # a game that never reached it has nothing to judge
MOST_REVIEWED_ACTIONS = 10_000
