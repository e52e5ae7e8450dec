"""Runs the commands in the README, the docs and the help. tests/package compiles the C++ examples."""

import re
import subprocess

import pytest
from examples import PAGES, ROOT, assert_shown, blocks, write_files


def run(credence, line, shown):
    """A command that is shown with its output may fail: the output then holds the message."""
    line = line.replace("tools/run.sh ", "credence ")
    if "credence serve" in line:
        return
    output = credence.shell(line, None if shown else 0, stderr=subprocess.STDOUT).stdout
    if shown:
        assert_shown(shown, output)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_do_what_the_page_shows(credence, page):
    write_files(page, credence.folder)
    for block in blocks(page):
        text = block.text.replace("\\\n", "")
        if block.language == "console":
            for step in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                run(credence, *step.split("\n", 1))
        elif block.language in ("sh", "bash", "shell"):
            lines = [line for line in text.splitlines() if re.match(r"(credence|tools/run\.sh) ", line)]
            for line in lines:
                run(credence, line, block.output if len(lines) == 1 else None)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    links = re.findall(
        r"\]\((?!\w+:)([^)#\s]+)", re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    )
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_command_has_examples_that_run(credence):
    for command in credence.commands():
        examples = re.findall(r"^  (credence .*)", credence(f"{command} --help").split("Examples:")[1], re.MULTILINE)
        assert examples
        for line in examples:
            run(credence, line, None)


def test_every_command_and_option_is_in_the_manual(credence):
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    overview = (ROOT / "docs" / "commands.md").read_text("utf-8")
    for command in credence.commands():
        assert f"`{command}" in overview
        options = re.findall(r"^  (?:-\w, )?(--[\w-]+)", credence(f"{command} --help"), re.MULTILINE)
        assert [option for option in options if option not in manual] == [], command
