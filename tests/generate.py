#!/usr/bin/env python3
"""Checks the compiler on random Java programs, one for each seed, and keeps those that fail."""

import argparse
import shutil
import sys

from generator.compare import Difference, check_seed, shrink_difference
from harness.process import BUILD


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("count", type=int, nargs="?", default=1, help="how many (default: 1)")
    parser.add_argument("--subjects", type=int, default=100,
                        help="methods under test in each program (default: 100)")
    parser.add_argument("--shrink", type=float, default=120, metavar="SECONDS",
                        help="time for making each failure smaller (default: 120)")
    options = parser.parse_args()
    failures = 0
    for seed in range(options.first, options.first + options.count):
        folder = BUILD / "generated" / str(seed)
        folder.mkdir(parents=True, exist_ok=True)
        try:
            check_seed(seed, options.subjects, folder)
        except AssertionError as error:
            failures += 1
            print(f"FAIL seed {seed}: {error}", flush=True)
            if isinstance(error, Difference) and options.shrink > 0:
                small = shrink_difference(error, folder, options.shrink)
                print(f"  shrunk to {len(small.read_text().splitlines())} lines: {small}")
        else:
            shutil.rmtree(folder)
            print(f"ok   seed {seed}", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
