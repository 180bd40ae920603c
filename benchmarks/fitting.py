"""The earlier name of `benchmarks.training`, for self-play from the shipped weights."""

import argparse
import sys

from benchmarks.training._command import main as train
from games.bots.hard.network import WEIGHTS_FILE


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fitting", description=__doc__)
    parser.add_argument("--games", default="20000")
    options, rest = parser.parse_known_args()
    return train(["--from", str(WEIGHTS_FILE), "--self-play", options.games, *rest])


if __name__ == "__main__":
    sys.exit(main())
