import subprocess
import sys
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture
def shared_data():
    """Real data, kept beside the checkout. Tests that need it skip where it is absent."""
    if not SHARED.is_dir():
        pytest.skip("../shared is absent")
    return SHARED / "data"


@pytest.fixture(scope="session", autouse=True)
def _no_outside_services():
    with pytest.MonkeyPatch.context() as patch:
        for name in "PREFECT_API_URL", "GUESTLENS_REGISTRY_URI", "GUESTLENS_DASK_ADDRESS":
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty workspace, so that no test touches the user's own."""
    monkeypatch.setenv("GUESTLENS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def prefect_server(tmp_path_factory):
    """One embedded server for all the flows that tests run in this process."""
    from guestlens.flows.runtime import prefect_session

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GUESTLENS_HOME", str(tmp_path_factory.mktemp("server")))
        session = prefect_session()
        session.__enter__()
    yield
    session.__exit__(None, None, None)


@pytest.fixture
def encoder(prefect_server, home):
    """The shipped text model, registered in this test's workspace. It is put together once, into the user's cache."""
    from guestlens.flows.train import resolve_encoder

    return resolve_encoder()


@pytest.fixture(scope="session")
def guestlens():
    """Run the command line as a user does."""

    def run(*arguments, stdin="", **options):
        command = [sys.executable, "-m", "guestlens", *map(str, arguments)]
        return subprocess.run(command, input=stdin, capture_output=True, text=True, check=False, **options)

    return run
