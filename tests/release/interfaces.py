"""Compares today's routes, API fields, commands, flags and settings with each release's."""

import json
import tempfile

from tests.release.releases import HERE, RELEASES, run_on
from tests.support.programs import ROOT


def describe(code):
    with tempfile.TemporaryDirectory() as data:
        return run_on(code, data, HERE / "describe.py")


def lost(code=ROOT):
    """What a release had and the code no longer has."""
    released = (json.loads((release / "interfaces.json").read_text()) for release in RELEASES)
    return set().union(*released) - set(json.loads(describe(code)))
