"""Runs each module here that has a `run(quick)`, in a process of its own."""

import argparse
import importlib
import os
import platform
import subprocess
import sys
from pathlib import Path


def main() -> int:
    modules = sorted(Path(__file__).parent.glob("*.py"))
    known = [path.stem for path in modules if "\ndef run(" in path.read_text()]
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(known)}")
    parser.add_argument("--quick", action="store_true", help="small sizes, for a rough look")
    options = parser.parse_args()
    if unknown := set(options.names) - set(known):
        parser.error(f"no benchmark is called {', '.join(unknown)}")

    if len(options.names) == 1:
        print(f"\n{options.names[0]}", flush=True)
        importlib.import_module(f"benchmarks.{options.names[0]}").run(options.quick)
        return 0
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores", flush=True)
    command = [sys.executable, "-m", "benchmarks", *["--quick"] * options.quick]
    return max(abs(subprocess.call([*command, name])) for name in options.names or known)


sys.exit(main())
