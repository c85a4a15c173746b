"""Reading from an S3 server that the test starts on loopback."""

import boto3
import pytest
from moto.server import ThreadedMotoServer

from guestlens.errors import UserError
from guestlens.ingest.preview import preview
from guestlens.ingest.sources import exports
from guestlens.settings.ingest import ReadOptions


@pytest.fixture
def bucket(monkeypatch, tmp_path):
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    endpoint = "http://{}:{}".format(*server.get_host_and_port())
    for name in ("AWS_PROFILE", "AWS_SESSION_TOKEN", "AWS_ENDPOINT_URL_S3"):
        monkeypatch.delenv(name, raising=False)
    for name, value in {
        "AWS_ENDPOINT_URL": endpoint,
        "AWS_ACCESS_KEY_ID": "testing",
        "AWS_SECRET_ACCESS_KEY": "testing",
        "AWS_REGION": "us-east-1",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": str(tmp_path / "none"),
        "AWS_SHARED_CREDENTIALS_FILE": str(tmp_path / "none"),
        "NO_PROXY": "127.0.0.1",
        "no_proxy": "127.0.0.1",
    }.items():
        monkeypatch.setenv(name, value)
    yield boto3.resource("s3", endpoint_url=endpoint).create_bucket(Bucket="exports")
    server.stop()


def test_an_object_a_folder_and_a_glob(bucket, save, stays):
    for key, rows in {"2023/jan.csv": stays[:10], "2023/feb.csv": stays[10:], "2023/notes.md": stays}.items():
        bucket.put_object(Key=key, Body=save(rows).read_bytes())

    def chains(url):
        return preview([url], None, ReadOptions())["chains"]

    assert chains("s3://exports/2023/jan.csv") == {"jan": 10}
    assert chains("s3://exports/2023/") == {"feb": 14, "jan": 10}
    assert chains("s3://exports/*/f*.csv") == {"feb": 14}
    for url in ("s3://exports/absent.csv", "s3://absent/*.csv"):
        with pytest.raises(UserError, match="absent"):
            chains(url)


def test_a_glob_picks_the_same_files_on_s3_and_on_disk(bucket, save, tmp_path):
    for key in "p/a.csv", "p/other-chain/b.csv", "p/.hidden.csv", "p/.trash/c.csv", "p/~$d.csv", "pp/e.csv":
        bucket.put_object(Key=key, Body=save("rating\n4\n", key).read_bytes())
    for pattern, picked in {
        "p/*.csv": "a",
        "p/**/*.csv": "ab",
        "p": "ab",
        "p/*/[a-c].csv": "b",
        "p*/?.csv": "ae",
    }.items():
        for root in "s3://exports", tmp_path:
            assert sorted(export.stem for export in exports([f"{root}/{pattern}"])) == list(picked)
