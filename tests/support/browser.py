"""Real Chromium, with a separate cookie jar for each visitor."""

import os
import shutil
from contextlib import contextmanager

import pytest
from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from playwright.sync_api import expect, sync_playwright

from tests.support.bundles import refuse_stale_bundles
from tests.support.page_time import NO_LATE_FRAMES

LAPTOP = {"width": 1440, "height": 900}
PHONE = {"width": 390, "height": 844}
# Reaches loopback, but is not a secure context: like a room on a home network.
PLAIN_HOST = "room.test"
# Axe's whole answer also lists every rule that passed, which is slow to send.
FIND_VIOLATIONS = """axe.run({ resultTypes: ["violations"] })
  .then(({ violations }) => ({ violations }))"""


@contextmanager
def running_chromium():
    # The shell is the same engine with no window around it, and takes less CPU.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("Chromium is not installed (or set CHROMIUM to its path)")
    refuse_stale_bundles()
    rules = f"MAP {PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    # Once tapped, a page mixes its sound all the time. Larger pieces wake it far less often.
    flags = [f"--host-resolver-rules={rules}", "--disable-gpu", "--audio-buffer-size=8192"]
    if os.environ.get("CI"):
        # Pages are laid out and animated as ever, but with no memory for pixels, none are drawn.
        # Drawing takes up to a quarter of the browser's time, and no test looks at the result.
        flags += ["--force-gpu-mem-available-mb=0", "--log-level=3"]
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        browser.close()


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def assert_accessible(page):
    """Axe finds nothing, and the page does not scroll sideways."""
    if not page.evaluate("'axe' in window"):  # sending it costs as much as running it
        page.evaluate(AXE_SCRIPT)
    results = AxeResults(page.evaluate(FIND_VIOLATIONS))
    assert results.violations_count == 0, results.generate_report()
    assert_fits(page)


def sign_in_browser(context, account, site):
    for name, value in account["cookies"].items():
        context.add_cookies([{"name": name, "value": value, "url": site}])


class Visitors:
    """Call it for a page. A script error or a blocked resource on any page fails the test."""

    def __init__(self, browser):
        self.browser = browser
        self.contexts = []
        self.faults = []

    def __call__(self, url, account=None, viewport=LAPTOP, **options):
        context = self.browser.new_context(viewport=viewport, **options)
        context.set_default_timeout(30_000)
        context.add_init_script(NO_LATE_FRAMES)
        self.contexts.append(context)
        if account:
            site = "/".join(url.split("/")[:3])
            sign_in_browser(context, account, site)
        context.on("weberror", lambda error: self.faults.append(error.error.stack))
        context.on("console", self._note)
        page = context.new_page()
        page.goto(url)
        return page

    def _note(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def close(self):
        for context in self.contexts:
            context.close()
