"""The command line of the training."""

import argparse
import json
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from games.bots.hard.inputs import INPUTS
from games.bots.hard.network import Networks
from games.engine.rules import PACES
from training.blending import blends
from training.learning import Learner

_GAMES_A_CHECKPOINT = 200
_SELF_PLAY_RATE = 0.5  # of the rate for cheap games, since there are fewer to learn from


def main(arguments: Sequence[str] | None = None) -> int:
    options = _options(arguments)
    learner = Learner(options.seed, options.start, options.only, options.rolls)
    _write(options.output, learner.weights())
    stages = {
        "cheap": learner.watch(options.cheap, options.rate),
        "self-play": learner.practise(options.self_play, options.rate * _SELF_PLAY_RATE),
    }
    for stage, batches in stages.items():
        done = 0
        for games in batches:
            done += games
            if done % _GAMES_A_CHECKPOINT == 0:
                _write(options.output, learner.weights())
                if options.checkpoints:
                    _write(options.checkpoints / f"{stage}-{done}.json", learner.weights())
                print(f"{stage}: {done:,} games, {time.process_time():,.0f} CPU s", flush=True)
    weights = learner.weights()
    if options.blend:
        weights["blends"] = blends(weights, options.blend, options.seed)
    _write(options.output, weights)
    print(f"Wrote {options.output} after {time.process_time():,.0f} CPU s.")
    return 0


def _options(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m training")
    add = parser.add_argument
    add("output", type=Path, help="the weights to write, also every 200 games")
    add(
        "--from",
        dest="start",
        type=read_weights,
        metavar="FILE",
        help="else it starts from nothing",
    )
    add("--seed", type=read_count, default=1)
    add(
        "--cheap", type=read_count, default=0, metavar="GAMES", help="between rules of thumb, first"
    )
    add("--self-play", type=read_count, default=0, metavar="GAMES", help="its own, after those")
    add(
        "--blend",
        type=read_count,
        default=0,
        metavar="GAMES",
        help="to fit the chances to win, last",
    )
    add("--rolls", type=int, nargs="+", choices=PACES, default=list(PACES), help="paces to learn")
    add("--only", nargs="+", default=[], metavar="INPUT", help="train just these inputs' weights")
    add("--rate", type=float, default=0.001, help="of learning")
    add("--checkpoints", type=Path, metavar="FOLDER", help="keeps the weights of every 200 games")
    options = parser.parse_args(arguments)
    if unknown := sorted(set(options.only) - set(INPUTS)):
        parser.error(f"no input is called {', '.join(unknown)}; see games/bots/hard/inputs.py")
    if options.only and not options.start:
        parser.error("--only needs weights to start --from")
    if not 0 < options.rate < 1:
        parser.error("--rate must be between 0 and 1")
    return options


def read_count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text} isn't a whole number of 0 or more")
    return int(text)


def read_weights(path: str) -> Any:
    try:
        weights = json.loads(Path(path).read_bytes())
        Networks(weights)
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise argparse.ArgumentTypeError(f"can't read weights from {path}: {error}") from error
    return weights


def _write(path: Path, weights: Mapping[str, Any]) -> None:
    """A line for each input or unit, and never half a file."""
    text = json.dumps(weights, separators=(",", ":")).replace("],", "],\n")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.part")
    draft.write_text(f"{text}\n")
    draft.replace(path)
