"""Discord, Slack and ntfy on loopback. It keeps what they would show, and fails on demand."""

import json
import random
import re
import threading
from email.header import decode_header, make_header
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import urlsplit

import pytest

from tests.support.outbound import OWN_PORTS
from tests.support.programs import wait_for

PATHS = {"discord": "/api/webhooks/1/", "slack": "/services/T1/B1/", "ntfy": "/"}
REPLY_BODY = b"words from the service"


class Post(NamedTuple):
    kind: str
    channel: str
    text: str  # as a reader sees it: title, text and link
    query: str
    headers: dict
    body: bytes


class ChatService:
    """For a `Site`, pass `WEBHOOK_ALLOW=service.allow`."""

    def __init__(self, failing_share=0.0, seed=1):
        self.posts = []  # those that it took
        self.calls = 0
        self.failures = 0
        self.answers = {}  # a channel: the status that it always answers with
        self.forums = set()  # Discord's channels that take a message only into a thread
        self.retry_after = None
        self.failing_share = failing_share  # of calls, which get a 500, 503, 429 or a hang-up
        self.hanging = set()  # channels that don't answer until they are taken out
        self._random, self._lock = random.Random(seed), threading.Lock()
        self._closed = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.service = self
        self.port = self._server.server_address[1]
        self.allow = f"127.0.0.1:{self.port}"

    def __enter__(self):
        OWN_PORTS.add(self.port)
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        OWN_PORTS.discard(self.port)
        self._closed.set()
        self._server.shutdown()
        self._server.server_close()

    def url(self, channel, kind="discord"):
        """The site recognises the first two kinds by their paths, and must be told of ntfy."""
        return f"http://{self.allow}{PATHS[kind]}{channel}"

    def texts(self, channel):
        return [post.text for post in self.posts if post.channel == channel]

    def wait_for(self, channel, words):
        found = lambda: [text for text in self.texts(channel) if words in text]  # noqa: E731
        return wait_for(found, f"{words!r} in {channel}")[0]

    def answer(self, target, headers, body):
        """A status, or None to hang up."""
        url = urlsplit(target)
        channel = url.path.rpartition("/")[2]
        kind = next(kind for kind, start in PATHS.items() if url.path.startswith(start))
        while channel in self.hanging and not self._closed.wait(0.01):
            pass
        with self._lock:
            self.calls += 1
            if channel in self.answers or self._random.random() < self.failing_share:
                self.failures += 1
                return self.answers.get(channel) or self._random.choice([500, 503, 429, None])
            if channel in self.forums and "thread_id=" not in url.query:
                return 400
            if not (text := _shown(kind, headers, body)):
                return 400
            self.posts.append(
                Post(kind, channel, text.replace("\u200b", ""), url.query, dict(headers), body)
            )
            return 200


def _shown(kind, headers, body):
    """Nothing for what the real service would refuse."""
    if kind == "ntfy":
        title = make_header(decode_header(headers.get("Title", "")))
        return len(body) <= 4096 and f"{title}\n{body.decode()}\n{headers.get('Click', '')}"
    if headers.get("Content-Type") != "application/json":
        return None
    if kind == "slack":
        text = json.loads(body).get("text", "")
        return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    content = json.loads(body).get("content", "")
    return len(content) <= 2000 and re.sub(r"\\(.)|\*\*", r"\1", content)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service = self.server.service
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if status := service.answer(self.path, self.headers, body):
            self.send_response(status)
            if service.retry_after and status == 429:
                self.send_header("Retry-After", str(service.retry_after))
            self.send_header("Content-Length", str(len(REPLY_BODY)))
            self.end_headers()
            self.wfile.write(REPLY_BODY)

    def handle(self):
        try:
            super().handle()
        except ConnectionError:  # The site doesn't wait for a reply's body.
            return

    def log_message(self, *_):
        pass


@pytest.fixture
def chat_service(settings):
    with ChatService() as service:
        settings.WEBHOOK_ALLOW = [*settings.WEBHOOK_ALLOW, ("127.0.0.1", service.port)]
        yield service
