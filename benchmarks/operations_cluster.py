"""The same job on PostgreSQL, an MLflow server, an S3 server and a Dask cluster, from two machines."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import boto3
from distributed import Client
from operations.servers import BUCKET, KEYS, answers, free_ports, running, s3_server, seaweedfs, wait_until
from operations_rig import JOB, assert_same_findings
from peers import peer_python


def cluster(rig):
    clean, place = rig.clean / "out" / "lark", rig.place("cluster")
    with ExitStack() as servers:
        s3 = servers.enter_context(s3_server(seaweedfs(place / "s3")))
        database, query = servers.enter_context(_postgres(place))
        dask = servers.enter_context(_dask(rig, place))
        settings = s3 | {
            "GUESTLENS_HOME": f"s3://{BUCKET}/group",
            "GUESTLENS_REGISTRY_URI": servers.enter_context(_mlflow(rig, place)),
            "GUESTLENS_DASK_ADDRESS": dask.scheduler.address,
            "PREFECT_SERVER_DATABASE_CONNECTION_URL": database,
        }
        rig.run(place, **settings, GUESTLENS_MIRRORS=place / "first")
        rig.assert_clean_findings(place)
        said = (place / "log").read_text()
        shards = dask.run(lambda dask_worker: dask_worker.state.executed_count)
        assert len(shards) == 2 and all(shards.values()), shards
        computed = int(query("select count(*) from task_run where state_name = 'Completed'"))

        # A second machine has no export, no mirror and no trained model.
        start = query("select now()")
        second = {"GUESTLENS_MIRRORS": place / "second", "GUESTLENS_CACHE": place / "second-cache"}
        rig.run(place, "analyze", *JOB, **settings, **second)
        again = query(f"select name, state_name from task_run where created > '{start}'").splitlines()
        cached = [row for row in again if row.endswith("|Cached")]
        uncached = {row.partition("-")[0] for row in again if row not in cached}
        assert uncached == {"feedback", "segments", "priorities", "register_models", "publish_report"}, again

        client = boto3.client("s3", "us-east-1", endpoint_url=s3["AWS_ENDPOINT_URL"], **KEYS)
        for found in client.list_objects_v2(Bucket=BUCKET)["Contents"]:
            if name := found["Key"].partition("/reports/")[2]:
                (file := place / "from-bucket" / name).parent.mkdir(parents=True, exist_ok=True)
                client.download_file(BUCKET, found["Key"], str(file))
        assert_same_findings(place / "from-bucket", clean)
        assert "View run" not in said
        assert not list(place.rglob("prefect.db")) and not list(place.glob("*/*/registry/mlflow.db"))
    return {"shards_by_worker": list(shards.values()), "tasks_computed": computed, "second_machine_hits": len(cached)}


@contextmanager
def _postgres(place):
    """Yields its URL, and a function that runs a query. PostgreSQL refuses to run as root."""
    tools = Path(shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"))).resolve().parent
    [port], user = free_ports(1), {"user": "nobody"} if os.geteuid() == 0 else {}
    client = ["--host=127.0.0.1", f"--port={port}", "--username=prefect", "--dbname=postgres"]

    def query(sql):
        return subprocess.check_output([tools / "psql", *client, "-Atc", sql], text=True).strip()

    with TemporaryDirectory() as data:
        if user:
            shutil.chown(data, **user)
        initdb = [tools / "initdb", "--username=prefect", "--auth=trust", "--encoding=UTF8", "--no-locale", data]
        subprocess.run(initdb, check=True, capture_output=True, cwd=data, **user)
        command = [tools / "postgres", "-D", data, "-h", "127.0.0.1", "-p", port, "-k", data]
        with running(command, place / "postgres.log", cwd=data, **user) as server:
            wait_until(lambda: subprocess.run([tools / "pg_isready", "-q", *client]).returncode == 0, "PostgreSQL")
            yield f"postgresql+asyncpg://prefect@127.0.0.1:{port}/postgres", query
            server.terminate()
            server.wait(60)


@contextmanager
def _mlflow(rig, place):
    [port] = free_ports(1)
    python = peer_python(f"mlflow=={version('mlflow-skinny')}")  # the server needs the whole of MLflow
    command = [python, "-m", "mlflow", "server", "--host=127.0.0.1", f"--port={port}", "--workers=1"]
    command += [f"--backend-store-uri=sqlite:///{place}/mlflow.db", f"--artifacts-destination={place}/mlflow"]
    quiet = {"MLFLOW_DISABLE_TELEMETRY": "true", "MLFLOW_MODEL_CATALOG_URI": ""}
    environment = rig.environment(place, **quiet, MLFLOW_SERVER_ENABLE_JOB_EXECUTION="false")
    with running(command, place / "mlflow.log", env=environment, cwd=place) as server:
        wait_until(lambda: server.poll() or answers(f"http://127.0.0.1:{port}/health"), "MLflow")
        assert server.poll() is None, (place / "mlflow.log").read_text()
        yield f"http://127.0.0.1:{port}"


@contextmanager
def _dask(rig, place):
    """Each worker has a cache of its own, and no workspace."""
    port, *pages = free_ports(4)
    dask, address = [sys.executable, "-m", "dask"], f"tcp://127.0.0.1:{port}"
    commands = [["scheduler", f"--port={port}"], *[["worker", address, "--nthreads=1", "--no-nanny"]] * 2]
    with ExitStack() as stack:
        for number, (command, page) in enumerate(zip(commands, pages, strict=True)):
            (own := place / f"dask-{number}").mkdir()
            loopback = ["--host=127.0.0.1", "--no-dashboard", f"--dashboard-address=127.0.0.1:{page}"]
            environment = rig.environment(own, GUESTLENS_CACHE=own / "cache")
            stack.enter_context(running([*dask, *command, *loopback], own / "log", env=environment, cwd=own))
        client = stack.enter_context(Client(address, timeout=300))
        client.wait_for_workers(2, timeout=300)
        yield client
