"""Reviews for tests, worked out by the site's own job."""

import json

from games.history import uploads
from games.history.review import queue
from games.models import Review
from tests.support.games import RECORDS, make_user


def work_off():
    while queue.work_on_reviews():
        pass


def sample_json(name):
    return json.loads((RECORDS / f"{name}.json").read_text())


def uploaded(record, name="ann"):
    return uploads.keep_record(make_user(name), json.dumps(record).encode())


def reviewed(client, path):
    assert client.post(path).status_code == 302
    work_off()
    return Review.objects.latest("asked_at")
