"""Runs the Python examples in the README, the docs and the package's docstring."""

import contextlib
import doctest
import io

import pytest
from examples import PAGES, assert_shown, blocks, write_files

import credence as cr

WITH_PYTHON = [page for page in PAGES if any(block.language == "python" for block in blocks(page))]


@pytest.mark.parametrize("page", WITH_PYTHON, ids=lambda page: page.name)
def test_python_does_what_the_page_shows(page, credence, monkeypatch):
    monkeypatch.chdir(credence.folder)
    write_files(page, credence.folder)
    names = {}
    for block in blocks(page):
        if block.language != "python":
            continue
        with contextlib.redirect_stdout(io.StringIO()) as output:
            exec(block.text, names)
        if block.output:
            assert_shown(block.output, "\n".join(line.rstrip() for line in output.getvalue().splitlines()))


def test_the_docstring_holds():
    result = doctest.testmod(cr)
    assert result.attempted > 0 and result.failed == 0
