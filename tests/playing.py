"""The playing page's server, and what a player does on the page."""

import json
import signal

from playwright.sync_api import expect

import kingsley
from kingsley.game.position import position_after
from kingsley.game.verification import parse_moves
from pages import DRAWN, FAULTS, as_seen
from processes import start

SETTLED = f"""async () => {{
    while (document.body.ariaBusy !== "false") await new Promise((later) => setTimeout(later, 2));
    return [({DRAWN})(), ({FAULTS})()]}}"""
API = """import(new URL("api.js", document.querySelector("script[src$='play.js']").src))"""  # The page's own module.
PAUSE_MS = 500  # After this, a tap is not the second of two.
LONG_WAIT = {"timeout": 90_000}  # The solver may have to be compiled.


def serve(folder, port=0):
    server = start(f"play --no-browser --json --port {port} --games {folder}")
    return server, json.loads(server.stdout.readline())["address"]


def end(server):
    server.send_signal(signal.SIGINT)
    assert "Traceback" not in server.communicate(timeout=30)[1]


def wait_for_the_start(page):
    """The site has to start Python first."""
    expect(page.locator("#loading")).to_have_count(0, **LONG_WAIT)
    page.evaluate(SETTLED)


def begin(page, kind=None):
    if kind:
        page.check(f"[value={kind}]")
    page.click("#begin")
    expect(page.locator("#new")).to_be_hidden(**LONG_WAIT)
    page.evaluate(SETTLED)


def upload(page, position, moves=(), name="game.json", **keys):
    text = json.dumps({"position": position.to_json(), "moves": moves, **keys})
    page.set_input_files("[type=file]", {"name": name, "mimeType": "text/plain", "buffer": text.encode()})
    begin(page)


def from_menu(page, button):
    page.click("#open-menu")
    page.click(button)


def save_as_a_file(page):
    """The file's name and its path. Playwright hears nothing when Firefox saves a file that a script has made."""
    browser = page.context.browser
    if browser.browser_type.name == "chromium":
        with page.expect_download() as download:
            from_menu(page, "#save")
        return download.value.suggested_filename, download.value.path()
    for earlier in list(browser.downloads.iterdir()):
        earlier.unlink()
    from_menu(page, "#save")
    for _ in range(300):
        for file in browser.downloads.glob("*.json"):
            if file.stat().st_size:
                return file.name, file
        page.wait_for_timeout(100)
    raise AssertionError("no file was saved")


def without_finishing(page):
    page.evaluate("localStorage.setItem('finishing', false)")


def middle_of(page, name):
    box = """(name) => (document.querySelector(`[data-pile=${name}] .card:last-child`)
        ?? document.querySelector(`[data-pile=${name}]`)).getBoundingClientRect().toJSON()"""
    box = page.evaluate(box, name)
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def click(page, move):
    if page.evaluate("document.querySelector('.pile.target')?.dataset.pile") == move.partition("-")[0]:
        page.wait_for_timeout(PAUSE_MS)  # Or it would be a double tap on the last move's destination.
    for name in ["s"] if move == "s-w" else move.split("-"):
        page.mouse.click(*middle_of(page, name))


def drag(page, move):
    if move == "s-w":
        return page.keyboard.press("Space")
    source, target = (middle_of(page, name) for name in move.split("-"))
    page.mouse.move(*source)
    page.mouse.down()
    page.mouse.move(*target)
    page.mouse.up()


def shows(page, table):
    assert page.evaluate(SETTLED) == [as_seen(table), []]


def marked(page, kind):
    page.evaluate(SETTLED)
    return [pile.get_attribute("data-pile") for pile in page.locator(f".pile.{kind}").all()]


def follow(page, seed, moves=(), hints=False):
    """Each test has a seed of its own, and so a game of its own."""
    page.evaluate(f"localStorage.setItem('hints when following', {str(hints).lower()})")
    upload(page, position_after(kingsley.deal(seed), parse_moves(moves)).hidden())


def pile(page, name):
    page.evaluate(SETTLED)
    return "".join(page.locator(f"[data-pile={name}] b").all_inner_texts())


def moves_made(page):
    page.evaluate(SETTLED)
    return int(page.inner_text("#details").rpartition(" ")[2])
