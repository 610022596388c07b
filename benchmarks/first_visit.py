"""How long a phone on a slow line waits for a table, beside the release that loaded each module.

Chromium slows the line and the CPU. Each visit has an empty cache, and the two rooms take turns.
"""

import statistics
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, sync_playwright

from benchmarks.bench import Bench, Figures
from benchmarks.server import ROOT, Server
from benchmarks.services import Missing, free_port, program

UNBUNDLED_RELEASE = "9c80556"
TURNS = 5
SLOW_LINE = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
CPU_SLOWDOWN = 4
# The page keeps its own times, so that the delay in asking it is not counted.
NOTE_TIMES = """
  addEventListener("submit", () => { sessionStorage.namedAt = Date.now() });
  new MutationObserver(() => {
    if (document.querySelector("[data-connection=live]")) window.liveAt ??= Date.now();
  }).observe(document, { subtree: true, attributeFilter: ["data-connection"] });
"""


class Visit(NamedTuple):
    live_s: float  # from opening the link
    naming_s: float  # from giving a name until the table is live again


def measure(bench: Bench) -> Figures:
    if bench.quick:
        return {}
    chromium = program("chromium-headless-shell")
    settings, old_soft17 = bench.populate(tables=1), _install_release(bench)
    with (
        _new_room(bench, settings).running(old_soft17, "serve", "--port") as unbundled,
        bench.serve(_new_room(bench, settings)) as room,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"]) as browser,
    ):
        turns = [(_visit(browser, room), _visit(browser, unbundled)) for _ in range(1 + TURNS)]
    # The first turn warms the rooms up.
    now, before = (_median(visits) for visits in zip(*turns[1:], strict=True))
    return {
        "slow_line_live_s": now.live_s,
        "slow_line_live_unbundled_s": before.live_s,
        "slow_line_live_vs_unbundled": now.live_s / before.live_s,
        "slow_line_naming_s": now.naming_s,
        "slow_line_naming_unbundled_s": before.naming_s,
        "slow_line_naming_vs_unbundled": now.naming_s / before.naming_s,
    }


def _install_release(bench: Bench) -> Path:
    """Its `soft17` command, with the libraries that it had then."""
    command = [program("git"), "archive", UNBUNDLED_RELEASE]
    archive = subprocess.run(command, cwd=ROOT, capture_output=True)
    if archive.returncode:
        raise Missing(f"this checkout's history lacks {UNBUNDLED_RELEASE}")
    folder = tempfile.mkdtemp(dir=bench.folder)
    subprocess.run([program("tar"), "-xC", folder], input=archive.stdout, check=True)
    install = [program("uv", ROOT / ".tools/bin"), "sync", "--frozen", "--no-dev", "--quiet"]
    subprocess.run([*install, "--python", sys.executable], cwd=folder, check=True)
    return Path(folder, ".venv/bin/soft17")


def _new_room(bench: Bench, settings: Server) -> Server:
    """A room on its first start, since an old release cannot open today's database."""
    own = {"SOFT17_DATA_DIR": tempfile.mkdtemp(dir=bench.folder)}
    return replace(settings, env=settings.env | own, port=free_port())


def _visit(browser: Browser, room: Server) -> Visit:
    with browser.new_context(viewport={"width": 390, "height": 844}, is_mobile=True) as phone:
        phone.set_default_timeout(120_000)
        phone.add_init_script(NOTE_TIMES)
        page = phone.new_page()
        tools = phone.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", SLOW_LINE)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})

        def seconds_to_live(start: str) -> float:
            waited = page.wait_for_function(f"() => window.liveAt - {start}", polling=500)
            return float(waited.json_value()) / 1000

        page.goto(f"http://127.0.0.1:{room.port}/tables/green-room/")
        live = seconds_to_live("performance.timeOrigin")
        page.locator("#guest-name").fill("Ann")
        with page.expect_navigation():
            page.keyboard.press("Enter")
        return Visit(live, seconds_to_live("sessionStorage.namedAt"))


def _median(visits: tuple[Visit, ...]) -> Visit:
    return Visit(*map(statistics.median, zip(*visits, strict=True)))
