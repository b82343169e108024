import pytest

from minipoly_client.fullscreen.table import live
from minipoly_client.fullscreen.widgets import guard


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("MINIPOLY_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    """The pilot types faster than a person. The guard's own tests set these as they need."""
    monkeypatch.setattr(guard, "READING_SECONDS", 0)
    monkeypatch.setattr(guard, "REPEAT_SECONDS", 0)
    monkeypatch.setattr(live, "LAST_MOVE_SECONDS", 0.01)
