"""Real servers on loopback, for these tests and for benchmarks/operations_checks.py."""

import os
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from threading import Thread

import boto3
import httpx
import psutil

BUCKET = "guestlens"
KEYS = {"aws_access_key_id": "dummy", "aws_secret_access_key": "dummy"}
_KEY_VARIABLES = {name.upper(): value for name, value in KEYS.items()}


def free_ports(count):
    with ExitStack() as held:
        return [held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


def wait_until(condition, what, seconds=300, every=0.2):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Still waiting for {what}"
        time.sleep(every)
    return value


def answers(url):
    with suppress(httpx.TransportError):
        return httpx.get(url, trust_env=False).status_code < 500
    return False


def family(process):
    """A process and all that it has started."""
    with suppress(psutil.NoSuchProcess):
        return [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]
    return []


def alive(processes):
    found = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            found += [process] * (process.is_running() and process.status() != psutil.STATUS_ZOMBIE)
    return found


@contextmanager
def running(command, log, **options):
    """A process that is gone, with its descendants, when the block ends."""
    with log.open("w") as output:
        process = subprocess.Popen(
            list(map(str, command)), stdin=subprocess.DEVNULL, stdout=output, stderr=output, **options
        )
    try:
        yield process
    finally:
        for each in family(process) if process.poll() is None else []:
            with suppress(psutil.NoSuchProcess):
                each.kill()
        process.wait()


@contextmanager
def s3_server(start):
    """One empty bucket on the server that `start` runs. Yields the variables that point a client at it."""
    with start as url:
        boto3.client("s3", "us-east-1", endpoint_url=url, **KEYS).create_bucket(Bucket=BUCKET)
        closed = {"AWS_ENDPOINT_URL": url, "AWS_DEFAULT_REGION": "us-east-1", "AWS_EC2_METADATA_DISABLED": "true"}
        yield closed | _KEY_VARIABLES


@contextmanager
def seaweedfs(folder):
    parts = [f"{part}.port{kind}" for part in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")]
    ports = dict(zip(parts, free_ports(len(parts)), strict=True))
    url = f"http://127.0.0.1:{ports['s3.port']}"
    folder.mkdir(parents=True, exist_ok=True)
    command = ["weed", "server", "-s3", f"-dir={folder}", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-s3.port.iceberg=0"]
    command += ["-master.peers=none", "-master.volumeSizeLimitMB=256", "-volume.max=20", "-master.telemetry=false"]
    command += [f"-{part}={port}" for part, port in ports.items()]
    with running(command, folder / "log", env={"PATH": os.environ["PATH"], **_KEY_VARIABLES}, cwd=folder):
        wait_until(lambda: answers(url), "SeaweedFS")
        yield url


@contextmanager
def moto():
    """One request at a time, since moto's conditional writes aren't atomic."""
    from moto.server import create_backend_app
    from werkzeug.serving import make_server

    server = make_server("127.0.0.1", 0, create_backend_app("s3"))
    Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.port}"
    finally:
        server.shutdown()
