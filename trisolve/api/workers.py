"""Running tasks here, on local processes, or on any executor, and taking the results in order."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, wait
from contextlib import contextmanager, nullcontext, suppress
from itertools import islice
from typing import TypeVar

from trisolve.base.errors import BadInput, GaveUp
from trisolve.base.work import collect_seldom
from trisolve.loader.registry import Script, plugins

T = TypeVar("T")

AHEAD = 8  # tasks in flight for each worker, so that one slow task doesn't idle the rest


def in_order(
    tasks: Iterable[Callable[[], T]],
    jobs: int = 1,
    executor: Executor | None = None,
    waiting: Callable[[], None] = lambda: None,
    wanted: Callable[[], int] | None = None,
) -> Generator[T, None, None]:
    """Yield each task's result.

    `waiting` is called while none is ready, and `wanted` tells how many results are still needed.
    """
    tasks = iter(tasks)
    if executor is None and jobs == 1:
        yield from (task() for task in tasks)
        return
    pending: deque[Future[T]] = deque()
    scripts = tuple(plugins().scripts)
    with _processes(jobs, scripts) if executor is None else nullcontext(executor) as pool:
        try:
            while True:
                room = AHEAD * jobs if wanted is None else min(AHEAD * jobs, max(jobs, wanted()))
                pending += [
                    pool.submit(_work, scripts, t) for t in islice(tasks, max(0, room - len(pending)))
                ]
                if not pending:
                    return
                while not wait([pending[0]], 0.1).done:
                    waiting()
                yield pending.popleft().result()
        except Exception as error:
            # Dask's own error can't be named here without importing Dask.
            if isinstance(error, BrokenExecutor | CancelledError) or type(error).__name__ == "KilledWorker":
                raise GaveUp("a worker died before the work was done") from error
            raise
        finally:
            for future in pending if executor else ():  # a pool of our own cancels them as it shuts down
                future.cancel()


@contextmanager
def dask_executor(address: str, say: Callable[[str], None]) -> Iterator[tuple[Executor, int]]:
    """An executor on the Dask scheduler at `address`, and the number of tasks that it can run at once."""
    try:
        from distributed import Client
    except ImportError:
        raise BadInput('--scheduler needs Dask; install it with: pip install "trisolve[dask]"') from None
    try:
        client = Client(address, timeout=10)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise BadInput(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            if not client.nthreads():  # type: ignore[no-untyped-call]
                say(f"Waiting for a worker to join the scheduler at {address}.")
                client.wait_for_workers(1)
            threads = sum(client.nthreads().values())  # type: ignore[no-untyped-call]
            yield client.get_executor(pure=False), max(1, threads)  # type: ignore[no-untyped-call]
        except Exception as error:
            if client.status == "running":
                raise
            raise GaveUp(f"the connection to the Dask scheduler at {address} was lost") from error


_loading = threading.Lock()


def _work(scripts: Sequence[Script], task: Callable[[], T]) -> T:
    with _loading:
        for script in scripts:
            plugins().add_script(script)
    return task()


@contextmanager
def _processes(jobs: int, scripts: Sequence[Script]) -> Iterator[Executor]:
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    others = set(multiprocessing.active_children())
    # Spawning acts alike on every system, and is safe beside CP-SAT's threads.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(min(jobs, max(2, os.cpu_count() or 1), 61), context, _start_worker, (scripts,))
    try:
        yield pool
    finally:
        for child in set(multiprocessing.active_children()) - others:
            child.terminate()  # whatever it is still making is no longer wanted
        # A child that ends while it sends a result leaves half a message. The pool would wait for the rest
        # for as long as any end of that pipe is open for writing, and it has no public way to close its own.
        with suppress(AttributeError):
            pool._result_queue._writer.close()  # type: ignore[attr-defined]
        pool.shutdown(cancel_futures=True)


def _start_worker(scripts: Sequence[Script]) -> None:
    from multiprocessing import parent_process

    def leave_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    collect_seldom()
    sys.stdout = sys.stderr  # the parent's output may be JSON, which a plugin's print would spoil
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=leave_with_parent, daemon=True).start()
    for script in scripts:  # a task may hold a puzzle, which needs its kind to be unpickled
        plugins().add_script(script)
