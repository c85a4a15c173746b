import pytest
from report.samples import corpus_of, write_report


@pytest.fixture(scope="session")
def corpus():
    return corpus_of(1500)


@pytest.fixture(scope="session")
def report(corpus, tmp_path_factory):
    return write_report(tmp_path_factory.mktemp("report"), corpus)
