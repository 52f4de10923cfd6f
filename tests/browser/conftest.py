import json

import pytest

from hosting import hosted
from pages import watched_page

ASK = """async ([name, subject, options]) => {
    const kingsley = await import("./kingsley.js");
    return JSON.stringify(await kingsley[name](subject, options).catch(({name, message}) => ({[name]: message})));
}"""


class Library:
    """kingsley.js on an owner's page. A rejection comes back as {name of the error: message}."""

    def __init__(self, page, host):
        self.page, self.host = page, host
        page.goto(f"{host.address}owner.html")

    def __call__(self, name, subject, **options):
        return json.loads(self.page.evaluate(ASK, [name, subject, options]))

    def python(self, code):
        """Evaluate an expression in the solver's worker."""
        return self.page.workers[-1].evaluate("(code) => python.runPython(code)", code)


@pytest.fixture
def host():
    with hosted() as host:
        yield host


@pytest.fixture(scope="module")
def library(browser):
    with hosted() as host, watched_page(browser, host.address) as page:
        yield Library(page, host)


@pytest.fixture
def fresh_library(browser, host):
    with watched_page(browser, host.address) as page:
        yield Library(page, host)


@pytest.fixture
def page(browser, host):
    with watched_page(browser, host.address) as page:
        yield page
