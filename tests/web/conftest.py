import pytest
from playwright.sync_api import expect

from hosting import hosted
from kingsley.web.app import new_app
from kingsley.web.app_state import AppState
from kingsley.web.disk_folder import DiskFolder
from kingsley.web.game_store import GameStore
from kingsley.web.tasks import Tasks
from kingsley.web.thread_solver import ThreadSolver
from pages import SMALL_PHONE, TINY_PHONE, watched_page
from playing import end, serve, wait_for_the_start

# The script also runs on the blank page of a new tab, where Firefox refuses storage.
WITHOUT_ONE_TAP = """
    if (location.protocol === "http:" && localStorage.getItem("one tap") === null) {
        localStorage.setItem("one tap", false);
    }
"""


@pytest.fixture
def client(tmp_path):
    return new_app(AppState(GameStore(DiskFolder(tmp_path)), Tasks(ThreadSolver()))).test_client()


@pytest.fixture(scope="module", params=["server", pytest.param("site", marks=pytest.mark.exhaustive)])
def address(request, tmp_path_factory, browser):
    """Each browser has games of its own."""
    if request.param == "site":
        expect.set_options(timeout=30_000)  # Each load of the page starts Python.
        with hosted() as host:
            yield host.address
        expect.set_options(timeout=None)
    else:
        server, address = serve(tmp_path_factory.mktemp("games"))
        yield address
        end(server)


def open_new_game(page, address):
    """Most tests name the target of each move, so they turn off the tap that plays a card home."""
    page.add_init_script(WITHOUT_ONE_TAP)
    page.goto(f"{address}#new")
    wait_for_the_start(page)


@pytest.fixture
def french(browser, address):
    with watched_page(browser, address.rpartition(":")[0], locale="fr-FR", viewport=TINY_PHONE) as page:
        open_new_game(page, address)
        yield page


@pytest.fixture
def page(browser, address):
    with watched_page(browser, address.rpartition(":")[0]) as page:
        open_new_game(page, address)
        yield page


@pytest.fixture
def phone(browser, address):
    with watched_page(browser, address.rpartition(":")[0], viewport=SMALL_PHONE, has_touch=True) as page:
        open_new_game(page, address)
        yield page
