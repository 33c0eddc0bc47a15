import os

import pytest

import rules
from rules.core.refusal import Refusal
from tablee.forecast.workers import WORKERS, WorkerError


def test_a_function_runs_in_another_process():
    assert WORKERS.run(os.getpid).result(60) != os.getpid()


def test_a_refusal_reaches_the_caller():
    with pytest.raises(Refusal, match="Unknown game 'chess'"):
        WORKERS.run(rules.forecast, "chess", {}).result(60)


def test_a_worker_that_dies_is_replaced():
    for _ in range(WORKERS.size):
        with pytest.raises(WorkerError):
            WORKERS.run(os._exit, 1).result(60)
    assert WORKERS.run(max, 2, 3).result(60) == 3
