"""What the site of version 1.3.0 offers to other pages, and the games that it kept. Add to it, and never take away."""

import json
from pathlib import Path

import kingsley
from kingsley.game.position import table_of
from playing import shows, wait_for_the_start
from promises import LATE, MOVE, VARIANT, check

# Version 1.3.0 wrote it, so never edit or renew it.
KEPT = json.loads((Path(__file__).parents[1] / "release_1_3" / "indexeddb.json").read_text())
STORE = """({files, revision}) => new Promise((resolve) => {
    const opening = indexedDB.open("kingsley", 1);
    opening.onupgradeneeded = ({target: {result: database}}) => {
        const store = database.createObjectStore("files", {keyPath: "name"});
        for (const file of files) store.put(file);
        database.createObjectStore("revision").put(revision, "revision");
    };
    opening.onsuccess = () => resolve(opening.result.close());
})"""
ABORTED = """async () => {
    const {solve} = await import("./kingsley.js");
    return solve(617, {signal: AbortSignal.abort("enough")}).catch((reason) => reason);
}"""
OPTIONS = VARIANT | {"language": "fr"}
SEARCH_OPTIONS = OPTIONS | {"method": "auto", "maxNodes": 20_000, "timeLimit": 60, "memory": 16}


def test_the_functions_take_their_options(library):
    played = {"position": kingsley.read_position(LATE).to_json(), "moves": ["s-w"]}
    check(library("deal", 617, **OPTIONS), {"seed": "617", "position": VARIANT})
    won = library("solve", played, **SEARCH_OPTIONS, fromStart=True, shortest=True)
    check(won, {"verdict": "winnable", "moves": [MOVE], "at_least": int})
    check(library("solve", played, furthest=True), {"verdict": "unwinnable", "furthest": {"cards_left": 26}})
    hinted = library("hint", "617", **SEARCH_OPTIONS, blind=True, alternatives=1, fromStart=True)
    check(hinted, {"move": MOVE, "reason": str, "chance": float, "alternatives": ({"move": MOVE},)})
    for moves in ["s-w"], "s-w":
        check(library("review", LATE, **SEARCH_OPTIONS, moves=moves), {"outcome": "lost", "losing_move": 1})
    check(library("grade", 617, **SEARCH_OPTIONS), {"verdict": "winnable", "percentile": int, "level": str})


def test_rejections_and_the_files_that_the_docs_name(library):
    check(library("deal", 0), {"InputError": str})
    assert library.page.evaluate(ABORTED) == "enough"
    assert {"index.html", "kingsley.js", "kingsley.d.ts", "licences.txt"} <= set(library.host.files)


def test_a_link_opens_its_deal(page, host):
    page.goto(f"{host.address}?seed=617&game=racing-aces&rules=refilled&language=fr")
    wait_for_the_start(page)
    shows(page, table_of(kingsley.deal(617, "racing-aces", "refilled")))
    assert page.get_attribute("html", "lang") == "fr"


def test_a_kept_game_opens(page, host):
    page.goto(f"{host.address}owner.html")
    page.evaluate(STORE, KEPT)
    page.goto(host.address)
    wait_for_the_start(page)
    shows(page, table_of(kingsley.deal(617, rules="pysol").play("s-w").play("s-w")))
