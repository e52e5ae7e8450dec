"""Starts `credence serve` on a free loopback port, and a headless Chromium to drive its page."""

import shutil
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)


@pytest.fixture
def program(credence):
    return credence.path


@pytest.fixture
def networks(credence):
    return credence.folder / "networks"


@pytest.fixture
def serve(program):
    """Gives the address of a server for a file."""
    servers = []

    def start(file, *options):
        servers.append(subprocess.Popen([program, "serve", file, "--port", "0", *options], stdout=subprocess.PIPE))
        return servers[-1].stdout.readline().decode().strip()

    yield start
    ended = [server.poll() for server in servers]
    for server in servers:
        server.terminate()
        server.communicate()
    assert all(status is None for status in ended), "a server stopped by itself"


@pytest.fixture(scope="session")
def browser():
    """The system's Chromium, or else the one from `playwright install chromium`."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser, serve):
    """Gives a page that has loaded a file. A script error, a dialog or a request to another site fails the test."""
    context = browser.new_context(viewport={"width": 1300, "height": 800})
    faults = []

    def open_page(file, view=""):
        address = serve(file)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
        page.goto(address + view)
        expect(page.locator("body")).to_have_attribute("aria-busy", "false")
        return page

    yield open_page
    context.close()
    assert not faults
