import re
import signal
import sys

import httpx
import pytest
from operations.servers import alive, family, free_ports, running, wait_until


@pytest.mark.slow
def test_up_serves_only_those_who_log_in_and_leaves_nothing_behind(tmp_path, home, guestlens, monkeypatch):
    # Nothing listens there, so any traffic that took the proxy would fail.
    for name, value in {"http_proxy": f"http://127.0.0.1:{free_ports(1)[0]}", "no_proxy": ""}.items():
        monkeypatch.setenv(name, value)
        monkeypatch.setenv(name.upper(), value)
    (chains := tmp_path / "chains.yaml").write_text("chains: {Lark: {cron: '0 6 1 * *'}}")
    command = [sys.executable, "-m", "guestlens", "up", chains, "--port", "0", "--no-gpu-worker"]
    with running(command, log := tmp_path / "log") as up:
        address, login = wait_until(
            lambda: re.search(r"UI: (\S+)\nLogin: (\S+)", log.read_text()), "the login"
        ).groups()
        assert address.startswith("http://127.0.0.1:")
        assert (home / "prefect" / "login").stat().st_mode & 0o077 == 0
        with httpx.Client(base_url=f"{address}/api", trust_env=False, timeout=60) as client:
            assert client.get("/work_pools/cpu").status_code == 401
            client.auth = tuple(login.split(":"))
            answer = client.get("/work_pools/cpu", headers={"Origin": "https://elsewhere.example"})
            assert answer.status_code == 200
            assert "access-control-allow-origin" not in answer.headers
            assert client.post("/flows/", json={"name": "no-csrf-token"}).status_code == 403
            wait_until(lambda: client.get("/work_pools/cpu").json()["status"] == "READY", "the worker")

        again = guestlens("deploy", chains)
        assert (again.stdout, "No server is running" in again.stderr) == ("Nothing to change.\n", False)
        started = family(up)
        assert len(started) == 3
        up.send_signal(signal.SIGINT)
        assert up.wait(120) == 0
        assert alive(started) == []
        assert "Traceback" not in log.read_text()
