"""What the tests of the program share. ctest sets CREDENCE_BUILD; by hand, `pytest tests/tools` uses build/."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("CREDENCE_BUILD", ROOT / "build")).resolve()


class Program:
    """Runs credence in a scratch folder that has a copy of networks/."""

    def __init__(self, folder):
        self.folder = folder
        self.build = BUILD
        self.path = BUILD / "bin" / "credence"
        self.environment = {**os.environ, "PATH": f"{self.path.parent}{os.pathsep}{os.environ['PATH']}"}

    def shell(self, line, status=0, **options):
        """Runs a line in bash, with credence on the path, and checks its exit status unless that is None."""
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "input": "", "timeout": 600, **options}
        command = ["bash", "-o", "pipefail", "-c", line]
        done = subprocess.run(command, cwd=self.folder, env=self.environment, encoding="utf-8", **options)
        assert status in (None, done.returncode), f"{line}\nexits {done.returncode}: {done.stderr or done.stdout}"
        return done

    def __call__(self, arguments, **options):
        """The standard output of a run that succeeds."""
        return self.shell(f"credence {arguments}", **options).stdout

    def json(self, arguments):
        return json.loads(self(f"{arguments} --format json"))

    def error(self, arguments, status):
        """The message of a run that fails, and writes no result."""
        done = self.shell(f"credence {arguments}", status)
        assert done.stdout == ""
        return done.stderr

    def commands(self):
        listing = self("--help").split("Commands:\n")[1].split("\n\n")[0]
        return [line.split()[0] for line in listing.splitlines() if line[2] != " "]


@pytest.fixture
def credence(tmp_path):
    shutil.copytree(ROOT / "networks", tmp_path / "networks")
    return Program(tmp_path)
