import argparse

from tests.drill.drill import run_drill

parser = argparse.ArgumentParser(prog="python -m tests.drill")
parser.add_argument("--games", type=int, default=20, help="to begin with; each fault adds two")
parser.add_argument("--rounds", type=int, default=3, help="how often each fault happens")
parser.add_argument("--seed", type=int, default=1, help="for the faults' order and the moves")
options = parser.parse_args()

for label, count in run_drill(options.games, options.rounds, options.seed, hurry=False).items():
    print(f"{count:>7} {label}")
print("Nothing was lost.")
