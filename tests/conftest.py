import shutil
import signal

import pytest
from playwright.sync_api import sync_playwright

# A shell starts background jobs deaf to Ctrl-C, and the tests that send it would then wait for ever.
signal.signal(signal.SIGINT, signal.default_int_handler)

FIREFOX_PREFERENCES = {"ui.prefersReducedMotion": 1}

# For each browser: the names of its program, and how it is started. Firefox is driven as installed, by WebDriver BiDi.
BROWSERS = {
    "chromium": (["chromium", "chromium-browser", "google-chrome"], {"args": ["--disable-gpu", "--disable-quic"]}),
    "firefox": (["firefox-esr", "firefox"], {"channel": "moz-firefox", "firefox_user_prefs": FIREFOX_PREFERENCES}),
}


@pytest.fixture(scope="session", autouse=True)
def settings_folder(tmp_path_factory):
    """Servers keep their secret there. On Linux, this keeps them out of the developer's own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CONFIG_HOME", str(folder := tmp_path_factory.mktemp("settings")))
        yield folder / "kingsley"


# Playwright's event loop would be in the way of other modules'.
@pytest.fixture(scope="module", params=["chromium", pytest.param("firefox", marks=pytest.mark.exhaustive)])
def browser(request, tmp_path_factory):
    names, options = BROWSERS[request.param]
    if (path := next(filter(None, map(shutil.which, names)), None)) is None:
        pytest.skip(f"{request.param} is not on PATH")
    with sync_playwright() as playwright:
        downloads = tmp_path_factory.mktemp("downloads")
        launched = getattr(playwright, request.param).launch(executable_path=path, downloads_path=downloads, **options)
        launched.downloads = downloads
        yield launched
