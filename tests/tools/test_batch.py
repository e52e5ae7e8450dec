"""batch as a process: pipes, files, signals and the terminal. tests/cases has the file format."""

import json
import os
import pty
import select
import signal
import subprocess

from pytest import approx

ASIA = "networks/asia.yaml"


def test_reads_a_pipe(credence):
    rows = json.loads(credence(f"batch {ASIA} - Cancer=yes --keep id --format json", input="id,Smoker\n7,yes\n8,no\n"))
    assert [(row["id"], row["P(Cancer=yes)"], row["status"]) for row in rows] == [
        ("7", approx(0.1), "ok"),
        ("8", approx(0.01), "ok"),
    ]


def test_writes_every_row_before_reporting_an_impossible_one(credence):
    done = credence.shell(f"credence batch {ASIA} - Asia=no -o out.csv", 3, input="Either,Cancer\nno,yes\n,\n")
    assert done.stderr.startswith("stdin:2: this case is impossible (1 of 2 in all)")
    assert (credence.folder / "out.csv").read_text().splitlines()[1:] == [",,impossible", "0.99,0,ok"]


def test_a_late_bad_cell_leaves_the_old_output(credence):
    (credence.folder / "out.csv").write_text("old")
    (credence.folder / "cases.csv").write_text("Asia,Smoker\n" + "no,yes\n" * 40000 + "no,often\n")
    assert credence.error(f"batch {ASIA} cases.csv -o out.csv", 1).startswith(
        "cases.csv:40002: column 2: Smoker has no state"
    )
    assert (credence.folder / "out.csv").read_text() == "old"
    assert sorted(os.listdir(credence.folder)) == ["cases.csv", "networks", "out.csv"]


def test_shows_progress_on_a_terminal_and_stops_cleanly(credence):
    terminal, its_other_end = pty.openpty()
    command = [credence.path, "batch", ASIA, "-", "Asia=no", "-o", "out.csv"]
    with subprocess.Popen(
        command, cwd=credence.folder, stdin=subprocess.PIPE, stderr=its_other_end, bufsize=0
    ) as batch:
        batch.stdin.write(b"Smoker\n")
        while not select.select([terminal], [], [], 0.02)[0]:
            batch.stdin.write(b"yes\n" * 10000)
        assert b"working for" in os.read(terminal, 1000)
        batch.send_signal(signal.SIGINT)
    os.close(terminal)
    os.close(its_other_end)
    assert batch.returncode == -signal.SIGINT
    assert os.listdir(credence.folder) == ["networks"]


def test_memory_does_not_grow_with_the_rows(credence):
    def peak_kilobytes(rows):
        command = [credence.path, "batch", ASIA, "-", "Asia=no", "--drop", "note"]
        environment = {**os.environ, "ASAN_OPTIONS": "quarantine_size_mb=0"}
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL}
        with subprocess.Popen(command, cwd=credence.folder, env=environment, **streams) as batch:
            batch.stdin.write(b"Smoker,note\n" + (b"yes," + b"x" * 60 + b"\n") * rows)
            batch.stdin.flush()
            with open(f"/proc/{batch.pid}/status") as status:
                peak = next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
        assert batch.returncode == 0
        return peak

    assert peak_kilobytes(1_000_000) < peak_kilobytes(100_000) + 8000
