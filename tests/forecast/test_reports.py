"""Reports in the workers: their limits, and their manners."""

import threading
from concurrent.futures import Future
from types import SimpleNamespace

import pytest

from rules.core.refusal import Refusal
from rules.simulation.balance.report import full_report
from tablee.forecast import reports
from tablee.forecast.report_jobs import time_limit
from tablee.forecast.reports import MOST, MOST_FOR_VISITORS, Reports
from tablee.forecast.workers import WorkerError
from tests.rules.simulation.balance.benches import bench_of, few_fights, tiny

BENCH = bench_of(tiny(a="1d6", b="1d10"))


class Forecasts:
    """Always busy. It tells when a report has been turned away a few times."""

    def __init__(self):
        self.asked = threading.Semaphore(0)

    @property
    def is_busy(self):
        self.asked.release()
        return True


@pytest.fixture
def held(monkeypatch):
    """Reports that wait for a forecast, and the jobs that reached the workers."""
    jobs, pool = [], Reports()
    monkeypatch.setattr(reports, "FORECASTER", forecasts := Forecasts())
    monkeypatch.setattr(reports, "WORKERS", SimpleNamespace(size=2, run=lambda *job: jobs.append(job)))
    yield SimpleNamespace(start=lambda **seat: pool.start([BENCH], **seat), jobs=jobs, forecasts=forecasts)
    for task in pool._tasks:
        task.stop()
        task.thread.join()


def test_the_workers_give_the_same_report_as_one_process(monkeypatch):
    few_fights(monkeypatch)
    monkeypatch.setattr(reports, "PAUSE_AFTER", reports.STOP_AFTER)
    task = Reports().start([BENCH], has_seat=False)
    task.thread.join()
    assert (task.report, task.refusal, task.is_running) == (full_report(BENCH), None, False)


def test_a_report_leaves_the_workers_to_a_forecast(held):
    task = held.start(has_seat=True)
    for _ in range(3):
        assert held.forecasts.asked.acquire(timeout=30)
    task.stop()
    task.thread.join()
    assert held.jobs == []


def test_a_report_is_given_up_when_its_tab_has_gone(held, monkeypatch):
    task = held.start(has_seat=True)
    monkeypatch.setattr(reports, "STOP_AFTER", 0)
    task.thread.join()
    assert (task.is_running, task.refusal) == (False, None)


def test_visitors_cannot_take_every_place(held, monkeypatch):
    monkeypatch.setattr(reports, "PAUSE_AFTER", reports.STOP_AFTER)
    first, *_ = [held.start(has_seat=False) for _ in range(MOST_FOR_VISITORS)]
    with pytest.raises(Refusal, match="several reports"):
        held.start(has_seat=False)
    for _ in range(MOST - MOST_FOR_VISITORS):
        held.start(has_seat=True)
    with pytest.raises(Refusal, match="several reports"):
        held.start(has_seat=True)
    monkeypatch.setattr(reports, "PAUSE_AFTER", -1)
    assert held.start(has_seat=True).is_running
    assert not first.is_running


def test_a_worker_that_dies_ends_the_report_with_a_message(monkeypatch):
    (dead := Future()).set_exception(WorkerError())
    monkeypatch.setattr(reports, "WORKERS", SimpleNamespace(size=2, run=lambda *_: dead))
    task = Reports().start([BENCH], has_seat=False)
    task.thread.join()
    assert task.refusal.code == "workbench.failed"


def test_a_job_that_never_ends_is_interrupted():
    def endless():
        while True:
            pass

    with pytest.raises(Refusal, match="too long"), time_limit(0.05):
        endless()
