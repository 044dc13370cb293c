"""Several server processes on one socket. They share nothing else but the store.

uvicorn's supervisor cannot run Scribe's `Server`, and if it is killed its workers keep the port.
"""

import multiprocessing
import os
import signal
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.process import BaseProcess
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory

import structlog

from service.metrics import SHARED_FOLDER, forget_worker

Work = Callable[[socket.socket], None]

_CHECK_SECONDS = 1

log = structlog.get_logger()


class Supervisor:
    def __init__(self, count: int, work: Work, listener: socket.socket) -> None:
        self._count = count
        self._work = work
        self._listener = listener
        # Unlike an Event, it is safe to use from a signal handler.
        self._stops: SimpleQueue[None] = SimpleQueue()

    def run(self) -> None:
        """Keeps its workers running until it is stopped, then lets each finish its requests."""
        workers: list[BaseProcess] = []
        with TemporaryDirectory(prefix="scribe-metrics-") as folder:
            os.environ[SHARED_FOLDER] = folder
            try:
                while True:
                    workers = [each for each in workers if not _reap(each)]
                    workers += (self._spawn() for _ in range(self._count - len(workers)))
                    with suppress(Empty):
                        return self._stops.get(timeout=_CHECK_SECONDS)
            finally:
                self._listener.close()
                for each in workers:
                    each.terminate()
                for each in workers:
                    each.join()

    def stop(self, *_: object) -> None:
        self._stops.put(None)

    def _spawn(self) -> BaseProcess:
        context = multiprocessing.get_context("spawn")
        worker = context.Process(target=_work, args=[self._work, self._listener])
        worker.start()
        return worker


def _reap(worker: BaseProcess) -> bool:
    """True if the worker has stopped."""
    if worker.is_alive() or worker.pid is None:
        return False
    log.error("a worker stopped, and is replaced", pid=worker.pid, exit_code=worker.exitcode)
    forget_worker(worker.pid)
    return True


def _work(work: Work, listener: socket.socket) -> None:
    threading.Thread(target=_stop_with_supervisor, daemon=True).start()
    work(listener)


def _stop_with_supervisor() -> None:
    """A killed supervisor's workers would otherwise keep the port from its successor."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os.kill(os.getpid(), signal.SIGTERM)
