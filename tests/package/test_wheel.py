"""The Python package as users get it: a repaired wheel in a new environment."""

import sys

from examples import ROOT

QUERY = 'import credence; print(credence.example("icy_road").query("Ice", {"Watson": "yes"})["Ice"]["yes"])'


def test_the_wheel_runs_outside_the_checkout_on_its_own_libraries(credence):
    credence.shell(f"'{ROOT}/tools/python/wheel.sh' \"$PWD/dist\"", timeout=2000)
    credence.shell(f"'{sys.executable}' -m venv new && new/bin/pip install dist/credence_bn-*.whl")
    assert credence.shell(f"env -u PYTHONPATH new/bin/python -c '{QUERY}'").stdout.startswith("0.949")
    assert "0.949" in credence.shell("new/bin/credence query networks/icy_road.yaml Ice --given Watson=yes").stdout

    files = "new/lib/python*/site-packages/credence/{_core*.so,bin/credence,lib*/credence/http.so}"
    needed = [line for line in credence.shell(f"ldd {files}").stdout.splitlines() if "=>" in line]
    outside = {line.split()[0].split(".")[0] for line in needed if "site-packages" not in line}
    assert outside <= {"libc", "libgcc_s", "libm", "libstdc++", "libz"}
