"""Finds the examples in README.md and docs/*.md. docs/development.md says how to write one."""

import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^(<!-- not run[^\n]*\n+)?```(\w*)([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


class Block(NamedTuple):
    language: str
    text: str
    file: str | None  # from title="NAME" after the language
    output: str | None  # a text block that follows at once


def blocks(page):
    source = page.read_text(encoding="utf-8")
    fences = list(FENCE.finditer(source))
    for fence, after in zip(fences, [*fences[1:], None], strict=False):
        if fence[1]:
            continue
        title = re.search(r'title="([^"]+)"', fence[3])
        adjacent = after and after[2] == "text" and not source[fence.end() : after.start()].strip()
        yield Block(fence[2], fence[4], title and title[1], after[4] if adjacent else None)


def write_files(page, folder):
    for block in blocks(page):
        if block.file:
            (folder / block.file).write_text(block.text, encoding="utf-8")


def assert_shown(shown, output):
    """`...` in what a page shows stands for any text."""
    pattern = ".*".join(map(re.escape, shown.strip().split("...")))
    assert re.fullmatch(pattern, output.strip(), re.DOTALL), f"the page shows\n{shown}\nbut the output is\n{output}"
