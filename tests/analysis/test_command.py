import io
import json
from pathlib import Path

import pytest
from django.core.management import call_command

RECORDS = Path(__file__).parent.parent / "records"


@pytest.fixture
def game(tmp_path):
    record = json.loads((RECORDS / "two-players-elimination.json").read_text())
    path = tmp_path / "game.json"
    path.write_text(json.dumps({**record, "actions": record["actions"][:60]}))
    return path


def test_each_file_gets_a_line_of_json_and_a_bad_one_fails_the_command(game, tmp_path):
    out, illegal = io.StringIO(), RECORDS / "illegal-sail-out-of-reach.json"
    with pytest.raises(SystemExit, match="1"):
        call_command("review", "--json", illegal, tmp_path / "missing", game, stdout=out)
    refused, missing, found = map(json.loads, out.getvalue().splitlines())
    assert refused["action"] > 0
    assert "can't be read" in missing["error"]
    assert found["chances"][0]["action"] == 2
    losses = [mistake["lost"] for mistake in found["mistakes"]]
    assert losses
    assert losses == sorted(losses, reverse=True)
    assert all(mistake["reason"].isascii() for mistake in found["mistakes"])


def test_the_review_is_told_in_words(game):
    out = io.StringIO()
    call_command("review", game, stdout=out)
    for words in ("A bot's opinion", "Red: the dice gave", "Blue: the dice gave", "Better: "):
        assert words in out.getvalue()
