"""The site in Chromium: what it downloads, how soon it can be played, its speed beside native, and its memory.

Run `make site` first. Needs Linux.
"""

import shutil
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import fmean, median
from typing import Any, ClassVar

import psutil
from playwright.sync_api import Browser, Page, sync_playwright
from tabulate import tabulate

from kingsley.browser.commands import run_command

SITE = Path(__file__).resolve().parents[1] / "build" / "site"
FIRST_SEED = 50_000_001
REPEATS = 3
SLOW_NETWORK = {"offline": False, "latency": 50, "downloadThroughput": 20e6 / 8, "uploadThroughput": -1}

# The function, the number of seeds, and the options.
QUESTIONS: list[tuple[str, int, dict[str, Any]]] = [
    ("solve", 300, {"rules": "written"}),
    ("solve", 300, {"rules": "pysol"}),
    ("solve", 60, {"rules": "wikipedia"}),
    ("solve", 100, {"rules": "pysol", "game": "racing-aces"}),
    ("solve", 100, {"rules": "pysol", "game": "deuces-and-queens"}),
    ("hint", 100, {"rules": "pysol", "blind": True}),
    ("solve", 2, {"rules": "written", "method": "sat"}),
]
ASK = """async ([name, seed, options]) => {
    const kingsley = await import("./kingsley.js");
    const began = performance.now();
    await kingsley[name](seed, options);
    return (performance.now() - began) / 1000;
}"""
IS_IDLE = "body[aria-busy=false]"


class CountingHandler(SimpleHTTPRequestHandler):
    sizes_sent: ClassVar[list[int]] = []  # Threads may append at once, but could lose parts of a sum.

    def copyfile(self, source: Any, outputfile: Any) -> None:
        self.sizes_sent.append(outputfile.write(source.read()))

    def log_message(self, format: str, *args: Any) -> None:
        pass


def first_move_and_hint(page: Page, address: str) -> tuple[float, float]:
    """Return the seconds from opening a link until a move has been made, and until a hint shows."""
    began = time.perf_counter()
    page.goto(address)
    page.click("#table [data-pile=s]")
    page.wait_for_selector("#undo:enabled")
    moved = time.perf_counter()
    page.click("#hint")
    page.wait_for_selector(".offers")
    return moved - began, time.perf_counter() - began


def starts(browser: Browser, address: str) -> float:
    """Print the times, and return the megabytes that a first visit downloads."""
    times: dict[str, list[tuple[float, float]]] = {"First, at 20 Mbit/s": [], "First": [], "Later": []}
    for visit in ["First, at 20 Mbit/s", "First"] * REPEATS:
        CountingHandler.sizes_sent.clear()
        with browser.new_context() as context:
            page = context.new_page()
            if visit != "First":
                context.new_cdp_session(page).send("Network.emulateNetworkConditions", SLOW_NETWORK)
            times[visit].append(first_move_and_hint(page, f"{address}?seed={FIRST_SEED}&rules=pysol"))
            page.evaluate("navigator.serviceWorker.ready.then(() => {})")
            if visit == "First":
                page.close()
                times["Later"].append(first_move_and_hint(context.new_page(), f"{address}?seed=1&rules=pysol"))
    rows = [[visit, *(f"{median(each):.1f} s" for each in zip(*pairs, strict=True))] for visit, pairs in times.items()]
    print(tabulate(rows, ["Visit", "First move", "First hint"], "github"))
    return sum(CountingHandler.sizes_sent) / 1e6


def speeds(browser: Browser, address: str) -> None:
    """Each seed is asked about natively and then in the browser, so that a change in the machine's speed hits both."""
    times: dict[str, list[tuple[float, float]]] = defaultdict(list)
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{address}licences.txt")
        for name, count, options in QUESTIONS:
            for seed in range(1, 2 + count // 3):  # Both load each kernel when it is first reached.
                run_command(name, str(seed), options)
                page.evaluate(ASK, [name, seed, options])
            for seed in range(FIRST_SEED, FIRST_SEED + count):
                began = time.perf_counter()
                answer = run_command(name, str(seed), options)
                native = time.perf_counter() - began
                words = [key if value is True else value for key, value in options.items()]
                words += ["lost"] if answer.get("verdict") == "unwinnable" else []
                times[f"{name}: {', '.join(words)}"].append((native, page.evaluate(ASK, [name, seed, options])))
    rows = []
    for question, pairs in times.items():
        native, ours = (1000 * fmean(each) for each in zip(*pairs, strict=True))
        rows.append([question, len(pairs), f"{native:,.1f} ms", f"{ours:,.1f} ms", f"{ours / native:.1f}"])
    print(tabulate(rows, ["Question", "Seeds", "Native", "Chromium", "Ratio"], "github", disable_numparse=True))


@contextmanager
def watched_memory() -> Iterator[list[float]]:
    """Sample the megabytes of the tab's process, with its share of what Chromium's processes have in common."""
    samples: list[float] = []
    is_over = threading.Event()

    def watch() -> None:
        while not is_over.wait(0.1):
            with suppress(psutil.Error):
                children = psutil.Process().children(recursive=True)
                tabs = [each for each in children if "--type=renderer" in " ".join(each.cmdline())]
                samples.append(max((each.memory_full_info().pss for each in tabs), default=0) / 1e6)

    threading.Thread(target=watch).start()
    try:
        yield samples
    finally:
        is_over.set()


def ordinary_play(page: Page, address: str) -> None:
    """In each of three games, follow 40 hints, peek, and review."""
    page.goto(address)
    for game in "acey-and-kingsley", "racing-aces", "aces-and-kings":
        page.evaluate(f"location.hash = '#new/{game}/pysol'")
        page.fill("[name=seed]", str(FIRST_SEED))
        page.click("#begin")
        page.wait_for_selector("#new", state="hidden")
        for _ in range(40):
            page.wait_for_selector(IS_IDLE)
            page.keyboard.press("h")
            page.wait_for_selector(".offers")
            page.keyboard.press("Enter")
        for buttons in ["#peek"], ["#open-menu", "#review"]:
            for button in buttons:
                page.click(button)
            page.wait_for_timeout(1000)
            page.wait_for_selector("#message progress", state="detached")
        page.click("#close-review")


def main() -> None:
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(CountingHandler, directory=SITE))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}/"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        download = starts(browser, address)
        speeds(browser, address)
        with browser.new_context(reduced_motion="reduce") as context, watched_memory() as samples:
            context.set_default_timeout(120_000)
            ordinary_play(context.new_page(), address)
    print(f"A first visit downloads {download:.1f} MB. In ordinary play the tab takes at most {max(samples):.0f} MB.")


if __name__ == "__main__":
    main()
