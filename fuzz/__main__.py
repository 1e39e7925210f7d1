"""`python -m fuzz [--seconds N] [READER...]`: fuzz each reader in turn, in a process of its own."""

import argparse
import os
import subprocess
import sys

from fuzz.readers import READERS

parser = argparse.ArgumentParser(prog="python -m fuzz")
parser.add_argument("readers", nargs="*", metavar="READER", help=", ".join(READERS))
parser.add_argument("--seconds", type=int, default=180, help="the CPU time that each reader gets")
arguments = parser.parse_args()
if unknown := set(arguments.readers) - READERS.keys():
    parser.error(f"there is no reader named {', '.join(sorted(unknown))}")
os.nice(19)
statuses = [
    subprocess.call([sys.executable, "-m", "fuzz.campaign", name, str(arguments.seconds)])
    for name in arguments.readers or READERS
]
sys.exit(any(statuses))
