from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture
def shared_data():
    """Real data, kept beside the checkout. Tests that need it skip where it is absent."""
    if not SHARED.is_dir():
        pytest.skip("../shared is absent")
    return SHARED / "data"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty workspace, so that no test touches the user's own."""
    monkeypatch.setenv("GUESTLENS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
