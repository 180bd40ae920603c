"""Runs a WSGI application on a few threads behind an ASGI server.

Django's own ASGI handler takes a new thread and database connection for each request. The
ready-made adapters change threads for each piece of a reply, and take an upload that broke off
for a whole one.
"""

import asyncio
import io
import sys
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication, WSGIEnvironment
from wsgiref.util import FileWrapper

from django.http import HttpResponse

from web.request_limits import KILOBYTE, REQUEST_LIMIT

Message = dict[str, Any]
Receive = Callable[[], Coroutine[Any, Any, Message]]
Send = Callable[[Message], Awaitable[None]]

_PATIENCE_SECONDS = 60  # with a client that neither sends nor reads


class WsgiThreads:
    def __init__(self, application: WSGIApplication, threads: int) -> None:
        self._application = application
        self._threads = ThreadPoolExecutor(threads, "request")

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        exchange, environ = _Exchange(receive, send), _environ(scope)
        environ["wsgi.input"] = io.BufferedReader(exchange)
        try:
            # An ordinary form arrives first, so that a slow phone holds no thread.
            if 0 < int(environ.get("CONTENT_LENGTH", 0)) <= REQUEST_LIMIT:
                while exchange.has_more:
                    await exchange.receive_piece()
            last = await exchange.loop.run_in_executor(
                self._threads, exchange.respond, self._application, environ
            )
            await exchange.send_piece(last, is_last=True)
        except (ConnectionError, TimeoutError):
            if not exchange.has_begun:
                await send({"type": "http.response.start", "status": 400, "headers": []})
                await send({"type": "http.response.body"})
        finally:
            exchange.end()


class _Exchange(io.RawIOBase):
    """One request and its reply. As a file, it is the request's body."""

    def __init__(self, receive: Receive, send: Send) -> None:
        self.loop = asyncio.get_running_loop()
        self.has_more, self.has_begun = True, False
        self.head: Message | None = None
        self._receive, self._send = receive, send
        self._received = bytearray()
        self._awaited: Future[None] | None = None
        self._has_ended = False

    # In the event loop

    async def receive_piece(self) -> None:
        message = await self._receive()
        if message["type"] == "http.disconnect":
            raise ConnectionError("The request broke off.")
        self._received += message.get("body", b"")
        self.has_more = message.get("more_body", False)

    async def send_piece(self, piece: bytes, is_last: bool = False) -> None:
        if self.head and not self.has_begun:
            self.has_begun = True
            await self._send(self.head)
        await self._send({"type": "http.response.body", "body": piece, "more_body": not is_last})

    def end(self) -> None:
        """Frees a thread that still waits for a client who has gone."""
        self._has_ended = True
        if self._awaited:
            self._awaited.cancel()

    # In a thread

    def respond(self, application: WSGIApplication, environ: WSGIEnvironment) -> bytes:
        """Gives what is left to send, which for an ordinary page is all of it."""
        reply: Iterable[bytes] = application(environ, self._start_response)
        try:
            if isinstance(reply, HttpResponse):
                return b"" if environ["REQUEST_METHOD"] == "HEAD" else reply.content
            for piece in reply if environ["REQUEST_METHOD"] != "HEAD" else ():
                self._wait_for(self.send_piece(piece))
            return b""
        finally:
            getattr(reply, "close", lambda: None)()

    def _start_response(self, status: str, headers: list[tuple[str, str]], *_: Any) -> Any:
        pairs = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]
        self.head = {"type": "http.response.start", "status": int(status[:3]), "headers": pairs}

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while self.has_more and not self._received:
            self._wait_for(self.receive_piece())
        size = min(len(buffer), len(self._received))
        buffer[:size] = self._received[:size]
        del self._received[:size]
        return size

    def _wait_for(self, work: Coroutine[Any, Any, None]) -> None:
        self._awaited = asyncio.run_coroutine_threadsafe(work, self.loop)
        with suppress(CancelledError):
            if not self._has_ended:
                return self._awaited.result(_PATIENCE_SECONDS)
        raise ConnectionError("The client has gone.")


def _environ(scope: Message) -> WSGIEnvironment:
    path = scope["raw_path"]
    if not path.startswith(b"/"):  # a whole address, as some proxies send
        path = b"/" + path.partition(b"://")[2].partition(b"/")[2]
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(path).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
        "wsgi.input_terminated": True,
        "wsgi.file_wrapper": lambda file, _: FileWrapper(file, 256 * KILOBYTE),
    }
    for raw_name, raw_value in scope["headers"]:
        if b"_" in raw_name:  # it could pass for a header that the proxy sets
            continue
        name, value = raw_name.decode().upper().replace("-", "_"), raw_value.decode("latin-1")
        if name not in ("CONTENT_LENGTH", "CONTENT_TYPE"):
            name = f"HTTP_{name}"
            if name in environ:
                value = f"{environ[name]}{'; ' if name == 'HTTP_COOKIE' else ','}{value}"
        environ[name] = value
    return environ
