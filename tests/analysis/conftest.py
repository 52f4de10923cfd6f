import pytest

from kingsley.analysis import workers
from scripted_runner import Script


@pytest.fixture
def script(monkeypatch):
    """Replaces the engine with a runner whose answers and delays are known."""
    script = Script()
    monkeypatch.setattr(workers, "new_player", script.new_player)
    return script


@pytest.fixture
def db(tmp_path):
    return tmp_path / "it's 100% a #1 run?.db"  # Awkward in a URI and in SQL.
