"""The one client for S3, whether it holds exports or the workspace."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from guestlens.errors import UserError


@contextmanager
def s3_client(what: str) -> Iterator[Any]:
    """A failure within the block becomes a message about `what`."""
    from botocore import exceptions

    try:
        yield _client(tuple(sorted(each for each in os.environ.items() if each[0].startswith("AWS_"))))
    except (exceptions.ConnectionError, exceptions.HTTPClientError, exceptions.IncompleteReadError) as error:
        cure = "Check the network and AWS_ENDPOINT_URL, and run it again: finished work is kept."
        raise UserError(f"Can't reach {what}. {cure}") from ConnectionError(error)
    except (exceptions.BotoCoreError, exceptions.ClientError) as error:
        raise UserError(f"Can't use {what}: {error}. Check the bucket and your AWS keys.") from error


@cache
def _client(variables: tuple[tuple[str, str], ...]) -> Any:
    """One for each setting of the AWS_* variables, which name the keys, region and endpoint. It retries faults."""
    from boto3 import Session
    from botocore.config import Config

    return Session().client("s3", config=Config(retries={"mode": "standard", "max_attempts": 4}, connect_timeout=10))
