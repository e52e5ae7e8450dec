"""The ways to get Credence: an installed library, FetchContent, a .deb, and tools/run.sh."""

import os
import re
import shutil
from pathlib import Path

import pytest
from examples import PAGES, ROOT, assert_shown, blocks, write_files

FRAGMENT_INCLUDES = "#include <credence/credence.hpp>\n#include <iostream>\n"
ICY_ROAD = "query {}/icy_road.yaml Ice --given Watson=yes"


def program(code):
    """A fragment becomes the body of main()."""
    if "int main(" in code:
        return code
    includes = re.findall(r"^#include.*\n", code, re.MULTILINE)
    body = re.sub(r"^#include.*\n", "", code, flags=re.MULTILINE)
    return f"{FRAGMENT_INCLUDES}{''.join(includes)}using namespace credence;\nint main() {{\n{body}}}\n"


def build_and_run_examples(credence, pages, setting):
    project = Path(shutil.copytree(Path(__file__).with_name("consumer"), credence.folder / "consumer"))
    examples = [(page, block) for page in pages for block in blocks(page) if block.language == "cpp"]
    assert examples
    for number, (page, block) in enumerate(examples):
        (project / f"{page.stem}_{number}.cpp").write_text(program(block.text), encoding="utf-8")
    launcher = "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache" if shutil.which("ccache") else ""
    credence.shell(f"cmake -S consumer -B consumer/build {setting} {launcher}")
    credence.shell(f"cmake --build consumer/build --parallel {len(os.sched_getaffinity(0))}", timeout=2000)
    for number, (page, block) in enumerate(examples):
        write_files(page, credence.folder)
        output = credence.shell(f"consumer/build/{page.stem}_{number}").stdout
        if block.output:
            assert_shown(block.output, output)


def test_the_installed_library_builds_every_example(credence):
    credence.shell(f"cmake --install '{credence.build}' --component library --prefix first && mv first moved")
    build_and_run_examples(credence, PAGES, '-DCMAKE_PREFIX_PATH="$PWD/moved"')


def test_one_header_includes_all_the_others():
    folder = ROOT / "lib" / "include" / "credence"
    included = re.findall(r'#include "credence/(.*)"', (folder / "credence.hpp").read_text())
    assert sorted([*included, "credence.hpp"]) == sorted(header.name for header in folder.glob("*.hpp"))


def test_fetch_content_builds_the_first_example(credence):
    shutil.copytree(ROOT / "lib", credence.folder / "origin" / "lib")
    shutil.copy(ROOT / "CMakeLists.txt", credence.folder / "origin")
    git = "git -C origin -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false"
    credence.shell(f"{git} init -q -b main && {git} add . && {git} commit -q -m 'The working tree'")
    build_and_run_examples(credence, [ROOT / "README.md"], '-DCREDENCE_URL="file://$PWD/origin"')


@pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="needs Debian's packaging tools")
def test_the_deb_runs_outside_the_checkout(credence):
    credence.shell(f"cpack --config '{credence.build}/CPackConfig.cmake' -B . && dpkg-deb -x credence_*.deb root")
    assert "libyaml-cpp" in credence.shell("dpkg-deb -f credence_*.deb Depends").stdout
    assert (
        "0.949" in credence.shell("root/usr/bin/credence " + ICY_ROAD.format("root/usr/share/credence/networks")).stdout
    )
    assert "--given" in (credence.folder / "root/usr/share/bash-completion/completions/credence").read_text()


def test_run_sh_keeps_the_folder_and_standard_streams(credence):
    done = credence.shell(f"'{ROOT}/tools/run.sh' batch networks/icy_road.yaml - Ice=no", input="Holmes\n?\n")
    assert done.stdout == "P(Ice=no),log10_evidence,status\n0.3,0,ok\n"
