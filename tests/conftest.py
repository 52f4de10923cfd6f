import shutil
import signal

import pytest
from playwright.sync_api import sync_playwright

# A shell starts background jobs deaf to Ctrl-C, and the tests that send it would then wait for ever.
signal.signal(signal.SIGINT, signal.default_int_handler)


# Firefox keeps the idle connections of a closed context, and those of 17 tests would be all that the server takes.
FIREFOX_PREFERENCES = {"ui.prefersReducedMotion": 1, "network.http.keep-alive.timeout": 2}

# For each browser: the names of its program, and how it is started. Firefox is driven as installed, by WebDriver BiDi.
BROWSERS = {
    "chromium": (["chromium", "chromium-browser", "google-chrome"], {"args": ["--disable-gpu", "--disable-quic"]}),
    "firefox": (["firefox-esr", "firefox"], {"channel": "moz-firefox", "firefox_user_prefs": FIREFOX_PREFERENCES}),
}


# Playwright's event loop would be in the way of other modules'.
@pytest.fixture(scope="module", params=["chromium", pytest.param("firefox", marks=pytest.mark.exhaustive)])
def browser(request):
    names, options = BROWSERS[request.param]
    if (path := next(filter(None, map(shutil.which, names)), None)) is None:
        pytest.skip(f"{request.param} is not on PATH")
    with sync_playwright() as playwright:
        yield getattr(playwright, request.param).launch(executable_path=path, **options)
