"""Every route against the largest input that the limits allow. Fails if a target is missed."""

import json
import logging
import os
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from django.conf import settings
from django.template.loader import get_template
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, ClientHandler, encode_multipart
from django.urls import get_resolver

from benchmarks.database import throwaway_site, throwaway_sqlite_site
from benchmarks.measuring import report
from benchmarks.meter import Usage, in_a_fork, metered
from benchmarks.scale import speed
from tests.support.routes import routes

if TYPE_CHECKING:
    from benchmarks.heavy_requests import Try
    from benchmarks.heavy_site import HeavySite

_TARGETS = Usage(cpu=0.5, memory=50, write=0.2)
_SHOWN = 6
# Shared, or each request would load the middleware, which a real process does as it starts.
_HANDLER = ClientHandler(enforce_csrf_checks=False)
# All that these can be sent here is refused: they want a token from a mail, or don't exist.
_ONLY_REFUSE = {
    *("accounts/invited/{token}/", "accounts/unsubscribe/{token}/", "api/v1/", "api/v1/{rest}"),
    *("invitations/stop/{token}/", "staff/mail/{kind}/{mail_id}/drop/"),
}


class _Measured(NamedTuple):
    route: str
    label: str
    status: int
    is_bounded: bool  # a GET, unless it is a streamed download for someone signed in
    usage: Usage


def run(quick: bool) -> None:
    scale = speed()
    on_postgresql = os.environ.get("TEST_DATABASE") == "postgresql"
    with throwaway_site() if on_postgresql else throwaway_sqlite_site():
        from benchmarks.heavy_site import build

        site = in_a_fork(partial(build, quick))
        every = list(dict.fromkeys(cast(Any, routes)(get_resolver().url_patterns)))
        sys.exit(_judge(_measure(site, every), scale))


def _measure(site: "HeavySite", routes: list[str]) -> list[_Measured]:
    from benchmarks.heavy_requests import tries

    planned = [each for route in routes for each in tries(route, site)]
    logging.getLogger("django.request").setLevel(logging.ERROR)  # many are rightly refused
    client = _client(site, signed_in=True)
    for folder in map(Path, cast(Any, settings.TEMPLATES[0]["DIRS"])):
        for page in folder.rglob("*.html"):
            get_template(str(page.relative_to(folder)))
    for path in ("/rules/", "/api/v1/maps"):
        client.get(path)
    return [in_a_fork(partial(_send, site, each)) for each in planned]


def _client(site: "HeavySite", signed_in: bool) -> Client:
    token = {"Authorization": f"Bearer {site.token}"} if signed_in else {}
    client = Client(raise_request_exception=False, headers={"Accept-Encoding": "gzip", **token})
    client.handler = _HANDLER
    if signed_in:
        client.cookies["sessionid"] = site.session
    return client


def _send(site: "HeavySite", what: "Try") -> _Measured:
    client, body, kind = _client(site, what.signed_in), b"", "application/json"
    if what.method != "GET" and what.route.startswith("api/"):
        body = json.dumps(what.body()).encode()
    elif what.method != "GET":
        body, kind = encode_multipart(BOUNDARY, what.body()), MULTIPART_CONTENT

    def ask() -> Any:
        reply: Any = client.generic(what.method, what.path, body, kind)
        for _ in reply:
            pass
        return reply

    reply, usage = metered(ask, what.prepare)
    is_bounded = what.method == "GET" and not (reply.streaming and what.signed_in)
    label = f"{what.method} /{what.route} {what.about}".strip()
    return _Measured(what.route, label, reply.status_code, is_bounded, usage)


def _judge(found: list[_Measured], scale: float) -> str | None:
    """Prints the worst, and gives what went wrong. Times are scaled to the targets' machine."""
    report("times below are scaled by", scale)
    report(f"requests to {len({each.route for each in found})} routes", len(found))
    bounded = [each for each in found if each.is_bounded]
    others = [each for each in found if not each.is_bounded]
    reached = {each.route for each in found if each.status not in (401, 403, 404, 405)}
    faults = [f"{each.label} answers 500" for each in found if each.status == 500]
    faults += [
        f"/{route} is left out: it refused all that it was sent"
        for route in {each.route for each in found} - reached - _ONLY_REFUSE
    ]
    for title, among, field, unit, has_target in (
        ("GET, CPU", bounded, "cpu", "s", True),
        ("GET, memory", bounded, "memory", "MB", True),
        ("Longest write transaction", found, "write", "s", True),
        ("POST or download, CPU", others, "cpu", "s", False),
        ("POST or download, memory", others, "memory", "MB", False),
    ):
        target, factor = getattr(_TARGETS, field), scale if unit == "s" else 1
        print(f"  {title}" + (f" (target {target:g} {unit})" if has_target else ""))
        values = [(getattr(each.usage, field) * factor, each) for each in among]
        for place, (value, each) in enumerate(sorted(values, reverse=True)):
            if place < _SHOWN:
                report(f"  {each.label[:66]:<66} {each.status}", value, unit)
            if has_target and value > target:
                faults.append(f"{title}: {each.label} takes {value:.2f} {unit}")
    return "\n".join(faults) or None
