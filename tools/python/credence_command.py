"""The `credence` command. It stands outside the package so that starting it does not import pandas."""

import os
import signal
import sys


def main() -> None:
    """Becomes the program that the package carries."""
    program = os.path.join(os.path.dirname(os.path.abspath(__file__)), "credence", "bin", "credence")
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    os.execv(program, ["credence", *sys.argv[1:]])
