"""Firefox and WebKit as Debian builds them. Playwright drives only its own builds, so Selenium."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.bundles import refuse_stale_bundles
from tests.support.room import ROOT
from tests.support.services import free_port, listening, program, wait_until

TIMEOUT_SECONDS = 60


class Window:
    """One browser's window. `resize(size)` sets the size of its page."""

    def __init__(self, driver, resize):
        refuse_stale_bundles()
        self.driver, self.resize = driver, resize

    def listen_for_errors(self):
        """From now on. An error while the table's modules load keeps it from connecting at all."""
        self.driver.execute_script("""
            window.errors = [];
            addEventListener("error", ({ message }) => errors.push(message));
            addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
        """)

    def errors(self):
        return self.driver.execute_script("return window.errors")

    def until(self, condition):
        stale = [StaleElementReferenceException]
        return WebDriverWait(self.driver, TIMEOUT_SECONDS, 0.2, stale).until(lambda _: condition())

    def find(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def press(self, name):
        """Click a button, once it is shown and will take the click."""
        named = f"//button[starts-with(normalize-space(), '{name}')]"
        usable = f"{named}[not(@disabled or @aria-disabled='true')]"

        def button():
            found = self.driver.find_elements(By.XPATH, usable)
            return next((each for each in found if each.is_displayed()), None)

        self.until(button).click()

    def wait_for_status(self, words):
        self.until(lambda: any(words in line.text for line in self.find("[data-part=status]")))

    def layout_faults(self):
        check = Path(__file__).with_name("table_layout.js").read_text()
        self.driver.execute_async_script("""
            const [done] = arguments;
            const rest = () => Promise.allSettled(document.getAnimations().map((a) => a.finished));
            requestAnimationFrame(() => requestAnimationFrame(() => rest().then(() => done())));
        """)
        return self.driver.execute_script(f"const check = {check}\nreturn check();")


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    options.enable_bidi = True
    service = webdriver.FirefoxService(
        program("geckodriver", ROOT / ".tools/conda/bin"),
        log_output=str(folder / "firefox.log"),
    )
    with webdriver.Firefox(options, service) as driver:

        def resize(size):
            driver.browsing_context.set_viewport(driver.current_window_handle, viewport=size)

        yield Window(driver, resize)


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def webkit(folder):
    """WebKitGTK has no headless mode, so it gets a screen of its own."""
    port, log = free_port(), folder / "webkit.log"
    command = [program("WebKitWebDriver"), f"--port={port}"]
    screen = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1100x24"]
    options = webdriver.WebKitGTKOptions()
    options.binary_location = program("MiniBrowser", *Path("/usr/lib").glob("*/webkit2gtk-4.*"))
    options.add_argument("--automation")
    with running(screen, stdout=subprocess.PIPE, text=True) as xvfb, log.open("w") as output:
        env = {**os.environ, "DISPLAY": f":{xvfb.stdout.readline().strip()}"}
        with running(command, env=env, stdout=output, stderr=output):
            wait_until(lambda: listening(port), "WebKit's driver")
            url = f"http://127.0.0.1:{port}"
            client = ClientConfig(url, timeout=2 * TIMEOUT_SECONDS)
            with webdriver.Remote(
                RemoteConnection(client_config=client), options=options
            ) as driver:
                yield Window(driver, lambda size: fit_window(driver, size))


def fit_window(driver, size):
    """Size the page by its window, which WebKit's toolbar keeps at least 447 px wide."""
    toolbar = driver.execute_script("return outerHeight - innerHeight")
    driver.set_window_size(size["width"], size["height"] + toolbar)
    WebDriverWait(driver, TIMEOUT_SECONDS).until(
        lambda _: driver.execute_script("return innerHeight") == size["height"]
    )
