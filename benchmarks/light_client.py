"""An HTTP client that takes little CPU from the site that it measures."""

import asyncio
import re
import time
from collections import Counter
from dataclasses import dataclass, field

from benchmarks.page_player import Request

_LENGTH = re.compile(rb"\r\ncontent-length: (\d+)")


@dataclass
class Tally:
    milliseconds: list[float] = field(default_factory=list)
    failures: Counter[str] = field(default_factory=Counter)


class Connection:
    """Stays open between requests, as a browser's does."""

    def __init__(self, port: int, tally: Tally) -> None:
        self._port, self._tally = port, tally
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None

    async def send(self, request: Request, timed: bool = True) -> tuple[int, bytes]:
        """The reply's status and body. The status is 0 if the connection broke."""
        started = time.perf_counter()
        try:
            return await self._exchange(request)
        except (OSError, EOFError) as error:
            self._tally.failures[type(error).__name__] += 1
            self.close()
            return 0, b""
        finally:  # one that is still unanswered at the end counts too
            if timed:
                self._tally.milliseconds.append(1000 * (time.perf_counter() - started))

    async def _exchange(self, request: Request) -> tuple[int, bytes]:
        self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        path, headers, body = request
        lines = [f"{'GET' if body is None else 'POST'} {path} HTTP/1.1", "Host: 127.0.0.1"]
        lines += [f"{name}: {value}" for name, value in headers.items()]
        if body is not None:
            lines.append(f"Content-Length: {len(body)}")
        writer.write("\r\n".join([*lines, "", ""]).encode() + (body or b""))
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        status, length = int(head[9:12]), _LENGTH.search(head)
        content = await reader.readexactly(int(length[1])) if length else b""
        if status not in (200, 204) or b"\r\nx-refused:" in head:
            self._tally.failures["refused" if status == 200 else str(status)] += 1
        if b"\r\nconnection: close" in head:
            self.close()
        return status, content
