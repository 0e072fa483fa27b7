"""Worker processes for jobs. They never import Prefect, which saves each one seconds and memory."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from multiprocessing.connection import Connection, wait

from costar_core.errors import InputError
from costar_core.workspace.cache import Job


class WorkerPool(ProcessPoolExecutor):
    """Worker processes that stop at once on `stop`, or when this process is killed."""

    def __init__(self, count: int) -> None:
        context = multiprocessing.get_context("fork" if _may_fork() else "spawn")
        self._lifeline, self._our_end = context.Pipe(duplex=False)
        super().__init__(count, context, initializer=_start_worker, initargs=(self._lifeline, self._our_end))
        self.submit(int)  # a pool starts its processes with its first job

    def stop(self) -> None:
        self._our_end.close()
        self.shutdown(cancel_futures=True)
        self._lifeline.close()


def _may_fork() -> bool:
    """A forked worker has our imports for free. macOS's libraries don't survive it, nor do threads' locks."""
    return sys.platform == "linux" and threading.active_count() == 1


#: The pool that this thread's jobs run on. None on a Dask worker, which is a worker process already.
current_pool: ContextVar[WorkerPool | None] = ContextVar("current_pool", default=None)


@contextmanager
def worker_pool(count: int) -> Iterator[None]:
    """Workers that stop when the block ends. It takes over those that an outer block started early."""
    pool = current_pool.get() or WorkerPool(count)
    token = current_pool.set(pool)
    try:
        yield
    finally:
        current_pool.reset(token)
        pool.stop()


def run_on_worker(job: Job) -> None:
    """Runs a job that isn't done on the current pool, or right here on a Dask worker."""
    if job.is_done():
        return
    if pool := current_pool.get():
        pool.submit(_run_and_release, job).result()
    elif job.output.parent.is_dir():
        job.run()
    else:
        raise InputError(
            f"A Dask worker can't see {job.output.parent}. Put the workspace and the inputs in a "
            "folder that every worker has under the same path."
        )


def _run_and_release(job: Job) -> None:
    """An idle worker would keep the memory of its largest job, which the next stage needs."""
    import pyarrow as pa

    job.run()
    pa.default_memory_pool().release_unused()


def _start_worker(lifeline: Connection, parents_end: Connection) -> None:
    parents_end.close()
    gc.enable()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the flow's to handle
    threading.Thread(target=_exit_when_closed, args=(lifeline,), daemon=True).start()


def _exit_when_closed(lifeline: Connection) -> None:
    wait([lifeline])
    os._exit(1)
