"""What the tests of both pages ask of the table in a browser."""

import re
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe

from kingsley.game.moves import STOCK

PHONE, SMALL_PHONE, SIDEWAYS, LAPTOP, TINY_PHONE = SCREENS = [
    {"width": width, "height": height}
    for width, height in [(390, 664), (375, 553), (844, 340), (1366, 641), (320, 568)]
]

# Each pile's size and top card as drawn.
DRAWN = """() => Object.fromEntries([...document.querySelectorAll("#table [data-pile]")].map((pile) => [
    pile.dataset.pile, [+pile.dataset.count, pile.querySelector(".card:last-child")?.dataset.card ?? null]]))"""

# Whatever is in play, or a control, and is off the screen, covered or too small to read.
FAULTS = """() => {
    const faults = [], all = (selector) => [...document.querySelectorAll(selector)];
    const check = (node, owner, inset) => {
        const {left, right, top, bottom} = node.getBoundingClientRect();
        const corners = [left + inset, right - inset].flatMap((x) => [[x, top + inset], [x, bottom - inset]]);
        if (corners.some(([x, y]) => !owner.contains(document.elementFromPoint(x, y))))
            faults.push(`hidden: ${node.closest("[data-pile]")?.dataset.pile} ${node.id || node.textContent}`);
    };
    for (const rank of all(".fan .card b, .pile .card:last-child b")) {
        check(rank, rank.parentNode, 1.5);
        if (parseFloat(getComputedStyle(rank).fontSize) < 13) faults.push(`small: ${rank.textContent}`);
    }
    for (const card of all(".moved")) check(card, card.closest(".pile"), 4);
    for (const control of all("#controls button, #slider, .tools button, .pad button"))
        if (control.checkVisibility()) check(control, control, 8);
    for (const card of all(".pile .card:last-child"))
        if (Math.min(card.offsetWidth, card.offsetHeight) < 24) faults.push(`small card: ${card.dataset.card}`);
    for (const tag of all(".tag").map((node) => node.getBoundingClientRect()))
        for (const rank of all(".fan .card b, .pile .card:last-child b")) {
            const {left, right, top, bottom} = rank.getBoundingClientRect();
            if (tag.left < right - 1 && left + 1 < tag.right && tag.top < bottom - 1 && top + 1 < tag.bottom)
                faults.push(`under a number: ${rank.textContent}`);
        }
    const texts = all(".label").map((label) => {
        const range = new Range();
        range.selectNodeContents(label);
        return range.getBoundingClientRect()});
    if (texts.some((a) => texts.some((b) => a.top === b.top && a.left < b.left && a.right + 1 > b.left)))
        faults.push("labels run together");
    if (document.documentElement.scrollWidth > innerWidth) faults.push("too wide");
    return faults}"""

# The controls that are under 24 pixels one way. A box or a radio button counts with its label.
SMALL_TARGETS = """() => [...document.querySelectorAll("button, select, summary, textarea, input")]
    .filter((control) => control.checkVisibility())
    .map((control) => control.closest("label") ?? control)
    .filter(({offsetWidth, offsetHeight}) => Math.min(offsetWidth, offsetHeight) < 24)
    .map((control) => control.id || control.textContent)"""

# Firefox logs these itself when leaving a page cuts a download short, even though the page handles the failure.
DOWNLOAD_CUT_SHORT = re.compile(
    r"Failed to load \S+\.bin\S\. A ServiceWorker intercepted the request and encountered an unexpected error\."
    r"|“TypeError: Error in input stream”\."
)


def serious_findings(page):
    """Those of axe-core, with the first element of each."""
    violations = Axe().run(page).response["violations"]
    return [(each["id"], each["nodes"][0]["html"]) for each in violations if each["impact"] in ("serious", "critical")]


def as_seen(table):
    return {
        str(pile): [len(cards), cards[-1] if cards and pile != STOCK else None] for pile, cards in table.piles.items()
    }


def resize(page, screen):
    page.set_viewport_size(screen)
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")


@contextmanager
def watched_page(browser, home, **options):
    """A page that must raise no error, and ask for nothing outside `home`."""
    context = browser.new_context(**{"viewport": LAPTOP, "reduced_motion": "reduce"} | options)
    page, errors, requests = context.new_page(), [], []

    def note_request(request):
        requests.append(request.url)
        if request.is_navigation_request():
            errors[:] = [error for error in errors if not DOWNLOAD_CUT_SHORT.fullmatch(error.message)]

    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", note_request)
    yield page
    context.close()
    foreign_requests = [url for url in requests if not (url.startswith(home) or url.startswith("blob:"))]
    assert not errors, errors
    assert not foreign_requests, foreign_requests
