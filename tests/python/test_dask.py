"""Scoring and learning on a cluster of worker processes, which listens on loopback only."""

import os

import dask.dataframe as dd
import pandas as pd
import pytest
from dask.distributed import Client, LocalCluster
from pandas.testing import assert_frame_equal

import credence as cr

ASIA = cr.example("asia")
PARTITIONS, ROWS = 20, 500


@pytest.fixture(scope="module", autouse=True)
def client():
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **settings) as cluster,
        Client(cluster) as made,
    ):
        yield made


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cases")
    cases = ASIA.sample(PARTITIONS * ROWS, missing=0.05).astype({"XRay": "string"}).rename_axis("patient")
    cases.index = cases.index.to_numpy() * 3
    for part in range(PARTITIONS):
        cases.iloc[part * ROWS : (part + 1) * ROWS].to_parquet(folder / f"part.{part:02}.parquet")
    return folder


def partitions(folder, lose_a_worker, tmp_path):
    """The first worker to read the middle partition dies, and all that it holds is lost."""
    marker = tmp_path / "lost"

    def read(file):
        if lose_a_worker and file.name == f"part.{PARTITIONS // 2}.parquet" and not marker.exists():
            marker.touch()
            os._exit(1)
        return pd.read_parquet(file)

    files = sorted(folder.iterdir())
    return dd.from_map(read, files, meta=pd.read_parquet(files[0]).iloc[:0]), marker


def whole(folder):
    return pd.concat(pd.read_parquet(file) for file in sorted(folder.iterdir()))


@pytest.mark.parametrize("lose_a_worker", [False, True])
def test_scores_equal_those_of_one_process(folder, lose_a_worker, tmp_path):
    cases, marker = partitions(folder, lose_a_worker, tmp_path)
    asked = {"targets": ["Cancer", "Bronchitis=yes"], "given": {"Asia": "no"}, "drop": "Cancer", "keep": "Smoker"}
    scores = ASIA.score(cases, **asked).compute()
    assert marker.exists() == lose_a_worker
    assert_frame_equal(scores, ASIA.score(whole(folder), **asked), rtol=1e-12, check_categorical=False)
    assert set(scores["status"]) == {"ok", "impossible"}


@pytest.mark.parametrize("lose_a_worker", [False, True])
@pytest.mark.parametrize("method", ["gibbs", "em"])
def test_learning_equals_that_of_one_process(folder, method, lose_a_worker, tmp_path):
    cases, marker = partitions(folder, lose_a_worker, tmp_path)
    asked = {"strength": 10, "fixed": "Either", "method": method}
    learned, expected = ASIA.learn(cases, **asked), ASIA.learn(whole(folder), **asked)
    assert marker.exists() == lose_a_worker
    assert learned.network == expected.network != ASIA
    assert learned.report == expected.report


def test_read_parquet_feeds_both(folder):
    cases = dd.read_parquet(folder)
    expected = ASIA.score(whole(folder), "Cancer")["P(Cancer=yes)"].mean()
    assert ASIA.score(cases, "Cancer")["P(Cancer=yes)"].mean().compute() == pytest.approx(expected)
    assert ASIA.learn(cases, strength=1).network == ASIA.learn(whole(folder), strength=1).network


def test_a_worker_s_error_arrives_as_it_was_raised():
    cases = dd.from_pandas(pd.DataFrame({"XRay": ["yes", "no", "maybe"]}), 2)
    with pytest.raises(cr.InputError, match="XRay has no state 'maybe'"):
        ASIA.score(cases).compute()
    with pytest.raises(cr.InputError, match="no variable 'Rain'"):
        ASIA.score(cases, "Rain")
