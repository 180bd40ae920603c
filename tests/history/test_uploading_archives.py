import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.history.downloads import records_zip
from tests.support.games import make_user, recorded_game


@pytest.mark.django_db
@pytest.mark.parametrize("has_games", [True, False])
def test_the_sites_own_archive_is_known_for_one(client, has_games):
    if has_games:
        recorded_game("round-limit")
    client.force_login(red := make_user("red"))
    file = SimpleUploadedFile("records.zip", b"".join(records_zip(red)))
    assert "This is an archive. Unpack it" in client.post("/records/", {"record": file}).text
