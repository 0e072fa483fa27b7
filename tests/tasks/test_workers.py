import os
import time

import psutil
from processes import is_alive

from costar.tasks.workers import current_pool, worker_pool


def test_a_flow_takes_over_the_workers_that_were_started_early():
    with worker_pool(1):
        early = current_pool.get().submit(os.getpid).result()
        with worker_pool(1):
            assert current_pool.get().submit(os.getpid).result() == early
        assert not psutil.pid_exists(early)


def test_leaving_the_pool_stops_a_worker_in_the_middle_of_a_job():
    with worker_pool(1):
        pool = current_pool.get()
        worker = psutil.Process(pool.submit(os.getpid).result())
        job = pool.submit(time.sleep, 3600)
        while not job.running():
            time.sleep(0.01)
    assert not is_alive(worker)
    assert job.exception() is not None
