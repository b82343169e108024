import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The data folder, so that no test touches the real one."""
    monkeypatch.setenv("MINIPOLY_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
