"""The adapter between the web server and Django, with a client that the test plays."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat

from web.wsgi_threads import WsgiThreads

SCOPE = {
    "method": "GET",
    "raw_path": b"/caf%C3%A9/",
    "query_string": b"",
    "http_version": "1.1",
    "scheme": "http",
    "server": ("127.0.0.1", 80),
    "client": ("192.0.2.1", 5),
    "headers": [],
}


def run(work):
    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop in this one
        return thread.submit(asyncio.run, asyncio.wait_for(work, 20)).result()


def test_repeated_headers_are_joined_and_one_with_an_underscore_is_dropped():
    seen = {}

    def application(environ, start_response):
        seen.update(environ)
        start_response("200 OK", [])
        return []

    headers = [(b"cookie", b"a=1"), (b"cookie", b"b=2"), (b"x_forwarded_for", b"forged")]
    headers += [(b"x-forwarded-for", b"192.0.2.7"), (b"x-forwarded-for", b"192.0.2.8")]
    run(WsgiThreads(application, 1)(SCOPE | {"headers": headers}, None, asyncio.Queue().put))
    assert seen["HTTP_COOKIE"] == "a=1; b=2"
    assert seen["HTTP_X_FORWARDED_FOR"] == "192.0.2.7,192.0.2.8"
    assert seen["PATH_INFO"].encode("latin-1").decode() == "/café/"


def test_a_download_that_is_given_up_is_closed_and_frees_its_thread():
    closed = []

    def application(environ, start_response):
        start_response("200 OK", [])
        try:
            yield from repeat(b"piece") if not closed else [b"next"]
        finally:
            closed.append(True)

    async def download_twice():
        adapter, unread, sent = WsgiThreads(application, 1), asyncio.Queue(1), asyncio.Queue()
        first = asyncio.create_task(adapter(SCOPE, None, unread.put))
        await unread.get()
        first.cancel()  # as the server does when its client has gone
        await adapter(SCOPE, None, sent.put)
        return [sent.get_nowait().get("body") for _ in range(sent.qsize())]

    assert run(download_twice()) == [None, b"next", b""]
    assert len(closed) == 2
