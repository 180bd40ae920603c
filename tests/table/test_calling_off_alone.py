"""With every vote on one device, a proposal would end the game at one tap."""

import pytest


@pytest.mark.django_db
def test_calling_off_asks_first_when_nobody_else_has_a_vote(client):
    url = client.post("/games/play-here/", {"name_1": "Mia", "name_2": "Tom"}).url
    page = client.get(url).text
    assert "show=call_off" in page
    assert 'value="call_off"' not in page
    assert "Yes, call it off" in client.get(url, {"show": "call_off"}).text
