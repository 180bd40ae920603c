import os
import re
import subprocess
import sys
import time
from contextlib import suppress

import pytest
import schemathesis
from django.core.wsgi import get_wsgi_application
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from games.models import Game
from tests.support.api import Caller
from tests.support.games import past_setup, sweep_now
from tests.support.programs import ROOT

EXAMPLES = int(os.environ.get("API_EXAMPLES", 12))


def test_the_example_bot_in_the_docs_plays_a_game_to_its_end(live_server, transactional_db):
    (source,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)
    assert len(source.splitlines()) <= 30
    command = [sys.executable, "-c", source, live_server.url, Caller("red").token]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env={}) as bot:
        deadline = time.monotonic() + 120
        while bot.poll() is None and time.monotonic() < deadline:
            sweep_now()  # moves for the site's own bot
            with suppress(subprocess.TimeoutExpired):
                bot.wait(0.05)
        bot.kill()
        printed = bot.stdout.read()
    game = Game.objects.get()
    assert (bot.returncode, game.status) == (0, "finished")
    assert printed == f"{game.players.get(seat=game.winner).name} won\n"


@pytest.mark.parametrize("mode", list(schemathesis.GenerationMode))
def test_generated_requests_get_the_documented_answers_and_no_5xx(transactional_db, mode):
    game_id = past_setup().game.pk
    headers = {"Authorization": f"Bearer {Caller('red').token}", "Accept-Encoding": "identity"}
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", get_wsgi_application())
    checks = [not_a_server_error, status_code_conformance, response_schema_conformance]
    statuses = set()

    def try_out(operation):
        @seed(1)
        @settings(
            max_examples=EXAMPLES,
            deadline=None,
            database=None,
            phases=[Phase.generate],  # each request changes the game, so none can be shrunk
            suppress_health_check=list(HealthCheck),
        )
        @given(operation.as_strategy(generation_mode=mode), st.integers(0, 4))
        def send(case, stray):
            if stray < 4 and "game_id" in case.path_parameters:
                case.path_parameters["game_id"] = game_id
            if isinstance(case.body, dict) and isinstance(case.body.get("version"), int):
                case.body["version"] = Game.objects.get(pk=game_id).seq
            statuses.add(case.call_and_validate(headers=headers, checks=checks).status_code)

        send()

    for operation in (each.ok() for each in schema.get_all_operations()):
        if mode.is_positive or operation.body or operation.query:
            try_out(operation)
    assert statuses >= {200, 404, 422}
