import pytest

from tests.support.table import TablePage


@pytest.fixture
def sit(new_page):
    """Opens a game as a seat's player: `sit(table, 1, phone=True)`."""

    def open_game(table, seat=0, **options):
        page = new_page(table.players[seat].user, **options)
        page.goto(f"/games/{table.game.pk}/")
        return TablePage(page, touch=options.get("phone", False))

    return open_game
