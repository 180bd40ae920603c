"""What the web server runs. It holds open pages' questions, and gives Django the rest."""

import asyncio
import json
import resource
import signal
from typing import Any

from domination_site import wsgi  # isort: split

from games.following.holding import Holder
from games.following.questions import PATH, Question, read_question
from web.wsgi_threads import Message, Receive, Send, WsgiThreads

_THREADS = 6  # each keeps a database connection
_MOST_FILES = 20_000


def _allow_many_connections() -> int:
    """Raises the limit on open files, which is often 1,024, and gives it."""
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _MOST_FILES if most == resource.RLIM_INFINITY else min(most, _MOST_FILES)
    if allowed < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
    return wanted


class Application:
    def __init__(self) -> None:
        self._django = WsgiThreads(wsgi.application, _THREADS)
        # The other half is for ordinary requests, and for browsers' idle connections.
        self._holder = Holder(most=_allow_many_connections() // 2)
        self._under_way = 0

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await send({"type": "websocket.close"})
        is_question = scope["path"] == PATH and scope["method"] == "GET"
        self._under_way += 1
        try:
            if is_question and (question := read_question(scope["query_string"].decode("latin-1"))):
                await self._hold(question, receive, send)
            else:
                await self._django(scope, receive, send)
        finally:
            self._under_way -= 1

    async def _hold(self, question: Question, receive: Receive, send: Send) -> None:
        async def hung_up() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass

        answer = await self._holder.ask(question, hung_up)
        body = json.dumps(answer).encode()
        headers = [(b"content-type", b"application/json"), (b"cache-control", b"no-store")]
        headers.append((b"content-length", b"%d" % len(body)))
        status = 200 if answer else 503
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": body})

    async def run_in(self, worker: Any) -> None:
        """Looks for news for as long as a gunicorn worker lives, and then lets it end soon."""
        looking = asyncio.create_task(self._holder.run())
        while worker.alive:
            await asyncio.sleep(0.2)
        self._holder.stop()
        while self._under_way or any(server.is_serving() for server in worker.servers):
            await asyncio.sleep(0.05)
        looking.cancel()
        signal.raise_signal(signal.SIGQUIT)  # or it would wait for idle connections too


application = Application()
