"""What the site adds to the playing page: loading, working offline, new versions and keeping games."""

import json
import re
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect

import kingsley
from commands import records, run
from hosting import SITE, STARTS, path_of, put_before, site_files
from kingsley.game.position import table_of
from pages import FAULTS, TINY_PHONE, serious_findings, watched_page
from playing import API, SETTLED, begin, from_menu, moves_made, save_as_a_file, shows, upload, wait_for_the_start
from sample_games import ending

IS_KEPT_OFFLINE = "navigator.serviceWorker.ready.then(() => true)"
DROP_THE_CACHES = "caches.keys().then((names) => Promise.all(names.map((name) => caches.delete(name))))"
STORED = """() => new Promise((resolve) => {
    indexedDB.open("kingsley").onsuccess = ({target: {result: database}}) => {
        database.transaction("files").objectStore("files").getAll().onsuccess = ({target}) => resolve(target.result);
    };
})"""
REFUSED = """
for (const name of ["indexedDB", "localStorage", "sessionStorage", "caches"]) {
  Object.defineProperty(self, name, { get() { throw new DOMException("", "SecurityError"); } });
}
"""
# The database is full from the time that the page says so.
FULL = """
const { put } = IDBObjectStore.prototype;
let isFull = false;
new BroadcastChannel("full").onmessage = ({ data }) => new BroadcastChannel("heard").postMessage((isFull = data));
IDBObjectStore.prototype.put = function (...values) {
  if (isFull) put.apply(this, values).onsuccess = () => this.transaction.abort();
  else put.apply(this, values);
};
"""
SET_FULL = """(isFull) => new Promise((resolve) => {
    (window.heard = new BroadcastChannel("heard")).onmessage = () => resolve();
    new BroadcastChannel("full").postMessage(isFull);
})"""


def visit(page, address):
    page.goto(address)
    wait_for_the_start(page)


def reload(page):
    page.reload()
    wait_for_the_start(page)


def turn(page):
    page.click("[data-pile=s]")
    page.evaluate(SETTLED)


def get_a_hint(page):
    page.click("#hint")
    expect(page.locator(".offers")).to_be_visible(**STARTS)


def test_a_short_game_and_then_all_of_it_offline(page, host):
    visit(page, f"{host.address}?seed=617&rules=pysol")
    shows(page, table_of(kingsley.deal(617, rules="pysol")))
    get_a_hint(page)
    turn(page)
    page.evaluate(IS_KEPT_OFFLINE)
    assert sum(size for _, size in host.sent) < 20e6

    host.is_down = True
    reload(page)
    assert moves_made(page) == 1 and "seed" not in page.url
    visit(page, f"{host.address}index.html?seed=5&game=Racing+Aces&rules=pysol+no-transfer")
    shows(page, table_of(kingsley.deal(5, "racing-aces", "pysol+no-transfer")))
    get_a_hint(page)
    from_menu(page, "#open-new")
    upload(page, ending("KQJ"))
    get_a_hint(page)
    page.keyboard.press("Enter")
    expect(page.locator("#message")).to_contain_text("You won", **STARTS)
    solve = "async (position) => (await import('./kingsley.js')).solve(position, {method: 'sat'})"
    assert page.evaluate(solve, ending("JQK").to_json())["verdict"] == "winnable"


def test_the_folder_is_small_and_complete():
    files = site_files()
    assert sum(map(len, files.values())) < 30e6
    manifest = json.loads(files["manifest.json"])
    assert {icon["sizes"] for icon in manifest["icons"] if icon["src"] in files} == {"192x192", "512x512"}
    pins = Path(kingsley.__file__).with_name("browser").joinpath("building", "requirements.txt").read_text()
    headings = files["licences.txt"].decode().lower().replace("_", "-").splitlines()
    bundled = [pin.replace("==", " ") for pin in pins.splitlines() if "==" in pin]
    assert {"kingsley", "pyodide", "mpl-2.0", *bundled} <= set(headings)


def test_a_table_and_the_progress_show_before_python_has_come(browser, host):
    host.pauses[path_of(host, "interpreter.bin")] = may_come = threading.Event()
    with watched_page(browser, host.address, viewport=TINY_PHONE, locale="fr-CA") as page:
        page.goto(host.address)
        expect(page.locator("#loading .foundation")).to_have_count(8, **STARTS)
        expect(page.locator("#loading-words")).to_have_text("Préparation des cartes")
        expect(page.locator("#loading-bar")).not_to_have_attribute("value", "0")
        assert serious_findings(page) == []
        may_come.set()
        expect(page.locator("#new-title")).to_have_text("Nouvelle partie")
        expect(page.locator("#new")).to_be_visible(**STARTS)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("seed=<b>x", "'<b>x' is not the number of a deal"),
        pytest.param("seed=1&rules=mine", "mine", marks=pytest.mark.exhaustive),
    ],
)
def test_a_bad_link_says_why(page, host, link, cause):
    visit(page, f"{host.address}?{link}")
    expect(page.locator("#message .error")).to_contain_text(cause)
    page.click("#message button")
    begin(page, "seed")


@pytest.mark.parametrize("lack", ["WebAssembly", "DecompressionStream"])
def test_a_browser_that_lacks_something_is_told(page, host, lack):
    page.add_init_script(f"delete window.{lack}")
    page.goto(host.address)
    expect(page.locator("#loading-words")).to_contain_text("This browser cannot run Kingsley")


def test_so_is_one_that_cannot_compile_python(page, host):
    page.add_init_script("WebAssembly.compileStreaming = () => WebAssembly.compile(new Uint8Array(8))")
    page.goto(host.address)
    expect(page.locator("#loading-words")).to_contain_text("This browser cannot run Kingsley", **STARTS)


def test_and_one_that_gets_only_half_of_a_part(page, host):
    host.files[path_of(host, "kingsley.bin")] = b"<!doctype html>"
    page.goto(host.address)
    expect(page.locator("#loading-words")).to_contain_text("could not be loaded", **STARTS)


def test_and_one_that_opens_the_file_itself(browser, host):
    with watched_page(browser, "file:") as page:
        page.goto((SITE / "index.html").as_uri())
        expect(page.locator("#loading-words")).to_contain_text("web server")


def next_version(files):
    """The same site in another folder. Returns both folders too."""
    old, new = re.search(rb"[0-9a-f]{16}/", files["kingsley.js"])[0], b"0123456789abcdef/"
    renamed = {name.replace(old.decode(), new.decode()): content for name, content in files.items()}
    return (
        renamed | {name: files[name].replace(old, new) for name in files if "/" not in name},
        old.decode(),
        new.decode(),
    )


def test_a_new_version_replaces_the_old_one_whole(page, host):
    update = """async () => {
        const registration = await navigator.serviceWorker.ready;
        await registration.update();
        const worker = registration.installing ?? registration.active;
        while (!["activated", "redundant"].includes(worker.state)) await new Promise((later) => setTimeout(later, 20));
        return worker.state;
    }"""
    visit(page, f"{host.address}?seed=617")
    turn(page)
    page.evaluate(IS_KEPT_OFFLINE)
    whole, old, new = next_version(host.files)

    host.files = {name: content for name, content in whole.items() if name != f"{new}sat.bin"}
    assert page.evaluate(update) == "redundant"
    reload(page)
    assert old in page.content() and new not in page.content()

    host.files = whole
    assert page.evaluate(update) == "activated"
    host.is_down = True
    visit(other_tab := page.context.new_page(), host.address)
    assert new in other_tab.content() and old not in other_tab.content() and moves_made(other_tab) == 1
    other_tab.close()
    page.evaluate("location.hash = '#new/racing-aces/pysol'")  # The tab that stayed open still has its own parts.
    begin(page, "seed")
    get_a_hint(page)
    for _ in range(2):
        reload(page)
    assert page.evaluate("caches.keys()") == [f"kingsley {host.address}{new}"]


def test_two_tabs_cannot_overwrite_each_other(page, host):
    visit(page, f"{host.address}?seed=617")
    visit(other_tab := page.context.new_page(), page.url)
    turn_ten_times = """async () => {
        const {request} = await API;
        const path = `games/${location.hash.slice(1)}`;
        window.turns = (async () => {
            for (let made = 0; made < 10; ) {
                const {version} = await request(path);
                made += await request(`${path}/play`, {moves: ["s-w"]}, version).then(() => 1, () => 0);
            }
        })();
    }""".replace("API", API)
    for tab in page, other_tab:
        tab.evaluate(turn_ten_times)
    for tab in page, other_tab:
        tab.evaluate("window.turns")
    (record,) = page.evaluate(STORED)
    game = json.loads(record["text"])
    assert (game["format"], game["moves"]) == (1, ["s-w"] * 20)
    turn(page)
    expect(page.locator("#message")).to_contain_text("another tab")


def test_games_move_to_and_from_kingsley_play_as_files(page, host):
    visit(page, host.address)
    kept_by_play = min((Path(__file__).parents[1] / "release_1_2" / "games").iterdir())
    page.set_input_files("[type=file]", kept_by_play)
    begin(page)
    name, saved_file = save_as_a_file(page)
    saved, original = (json.loads(file.read_bytes()) for file in (saved_file, kept_by_play))
    assert re.fullmatch(r"kingsley-[\w-]+\.json", name)
    assert saved["moves"] and all(saved[key] == original[key] for key in ("position", "moves"))
    assert records(run(f"hint --json --max-nodes 1000 --file {saved_file}"))


def test_where_storage_is_refused_the_game_goes_on(browser, host):
    put_before(host, "storage.js", REFUSED)
    with watched_page(browser, host.address, viewport=TINY_PHONE) as page:
        page.add_init_script(REFUSED)
        visit(page, host.address)
        page.select_option("#new .language", "fr")
        expect(page.locator("#new-title")).to_have_text("Nouvelle partie", **STARTS)
        expect(page.locator("#new")).to_be_visible(**STARTS)
        begin(page, "seed")
        turn(page)
        get_a_hint(page)
        expect(page.locator("#not-kept")).to_contain_text("ne conserve pas")
        expect(page.locator("#not-kept")).to_be_in_viewport()
        assert moves_made(page) == 1 and page.evaluate(FAULTS) == [] and page.evaluate("onbeforeunload !== null")


def test_where_it_is_full_the_game_is_kept_once_there_is_room(page, host):
    put_before(host, "storage.js", FULL)
    visit(page, f"{host.address}?seed=617")
    page.evaluate(SET_FULL, True)
    turn(page)
    turn(page)
    expect(page.locator("#not-kept")).to_be_visible()
    assert moves_made(page) == 2 and json.loads(page.evaluate(STORED)[0]["text"])["moves"] == []
    page.evaluate(SET_FULL, False)
    turn(page)
    expect(page.locator("#not-kept")).to_be_hidden()
    assert json.loads(page.evaluate(STORED)[0]["text"])["moves"] == ["s-w"] * 3


def test_a_long_search_can_be_cancelled_and_the_table_goes_on(page, host):
    visit(page, f"{host.address}?seed=6000476&rules=wikipedia")
    page.click("#peek")
    expect(page.locator("#message")).to_contain_text(re.compile(r"Thinking: ([3-9]|\d\d+) s"), **STARTS)
    page.click("#message button")
    expect(page.locator("#message")).to_have_text("Cancelled.")
    page.click("#peek")
    expect(page.locator("#message progress")).to_be_visible()
    turn(page)
    get_a_hint(page)
    assert moves_made(page) == 1


@pytest.mark.exhaustive
def test_a_reload_may_cut_a_download_short(page, host):
    visit(page, f"{host.address}?seed=617&rules=pysol")
    turn(page)
    page.wait_for_function("navigator.serviceWorker.controller", **STARTS)
    page.evaluate(DROP_THE_CACHES)
    weights = path_of(host, "expert.acey-and-kingsley.pysol.bin")
    host.pauses[weights] = may_end = threading.Event()
    host.sent.clear()
    page.click("#hint")
    for _ in range(1200):
        page.wait_for_timeout(100)
        if weights in dict(host.sent):
            break
    assert weights in dict(host.sent)
    page.wait_for_timeout(500)  # The first half has to reach the page.
    reload(page)
    may_end.set()
    get_a_hint(page)
    assert moves_made(page) == 1
