"""Times a click in the viewer, from the click to the frame that shows the new bars.

tools/bench/run.sh viewer NETWORK
"""

import shutil
import statistics
import subprocess
from pathlib import Path

from measure import parser_for
from playwright.sync_api import Page, sync_playwright

CLICKS = 20

# Each click observes the most probable state of one more variable in sight, so that the evidence stays possible.
CLICK = """async () => {
  const rows = [...document.querySelector(".box:not(.observed)").querySelectorAll(".state")];
  const share = (row) => parseFloat(row.querySelector(".bar").style.width);
  const row = rows.reduce((a, b) => (share(b) > share(a) ? b : a));
  const start = performance.now();
  row.click();
  await new Promise((done) => new MutationObserver(done).observe(row, { attributeFilter: ["aria-pressed"] }));
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - start;
}"""


def time_clicks(page: Page) -> str:
    clicks = min(CLICKS, page.locator(".box:not(.observed)").count())
    times = [float(page.evaluate(CLICK)) for _ in range(clicks)]
    return f"{clicks} clicks: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms"


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("network", type=Path)
    options = parser.parse_args()
    command = [options.program, "serve", options.network, "--port", "0"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    assert server.stdout
    try:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1600, "height": 900})
            address = server.stdout.readline().strip()
            for zoom_outs in (0, 6):
                page.goto(address)
                page.wait_for_selector("body[aria-busy=false]")
                for _ in range(zoom_outs):
                    page.click("#zoom-out")
                print(f"{page.locator('.box').count()} boxes in sight, {time_clicks(page)}")
    finally:
        server.terminate()


if __name__ == "__main__":
    main()
