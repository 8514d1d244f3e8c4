"""A process for heavy work. In a thread, that work would take turns with the taps."""

import copyreg
import itertools
import multiprocessing
import pickle
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import psutil

from boerenstats.club import Club
from boerenstats.text import BoerenstatsError
from boerenstats.web.visit import Visit, Wish, load_form
from boerenstats.widgets.screen.screen import Json, Listener
from boerenstats.widgets.screen.serving import Links, Serving

_PATIENCE = 5  # seconds for a worker to finish when the server stops


@cache
def _club_at(path: Path) -> Club:
    return Club(path)


copyreg.pickle(Club, lambda club: (_club_at, (club.path,)))  # a job's club travels as its path


class Worker:
    """Keeps visits and does jobs. It starts when it is needed, and again if it has died.

    It `loads` the code of these forms before all else, which its threads could not do at once.
    """

    def __init__(self, *loads: str) -> None:
        self._loads = loads
        self._numbers = itertools.count()
        self._lock = threading.Lock()
        self._process: _Process | None = None

    def visit(self, wish: Wish, send: Listener, links: Links) -> "DistantVisit":
        """As `Visit`, over there."""
        process, number = self._running(), next(self._numbers)
        process.listeners[number] = send
        process.tell(number, "open", wish, links)
        return DistantVisit(process, number)

    def wake(self) -> None:
        """Start now, to be ready for the first page."""
        self._running()

    def start(self, job: Callable[[], Any]) -> Future[Any]:
        """Have a job done, which must be fit for pickling."""
        process, number = self._running(), next(self._numbers)
        result: Future[Any] = Future()

        def hear(message: Json, _: bytes) -> None:
            del process.listeners[number]
            if "result" in message:
                result.set_result(message["result"])
            else:
                result.set_exception(message.get("error") or BoerenstatsError("web.try_again"))

        process.listeners[number] = hear
        process.tell(number, "do", pickle.dumps(job))
        return result

    def do(self, job: Callable[[], Any]) -> Any:
        """The result of a job."""
        return self.start(job).result()

    def stop(self) -> None:
        """End the process, if there is one."""
        if self._process:
            self._process.stop()

    def _running(self) -> "_Process":
        with self._lock:
            if self._process is None or self._process.has_ended:
                self._process = _Process(self._loads)
            return self._process


class DistantVisit:
    """The server's end of a `Visit` in a worker."""

    def __init__(self, process: "_Process", number: int) -> None:
        self._process, self._number = process, number

    def receive(self, message: Json, contents: bytes) -> None:
        """As `Visit.receive`."""
        self._process.tell(self._number, "receive", message, contents)

    def close(self) -> None:
        """As `Visit.close`."""
        self._process.listeners.pop(self._number, None)
        self._process.tell(self._number, "close")


class _Process:
    """One life of a worker. When it ends, all who listen to it hear that it has `failed`."""

    def __init__(self, loads: tuple[str, ...]) -> None:
        self.listeners: dict[int, Listener] = {}
        self.has_ended = False
        context = multiprocessing.get_context("spawn")  # a fork would copy other threads' locks
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_work, args=(far_end, loads), daemon=True)
        self._process.start()
        far_end.close()
        self._writer = ThreadPoolExecutor(1, "to worker")  # a full pipe must not hold the server
        threading.Thread(target=self._listen, name="from worker", daemon=True).start()

    def tell(self, number: int, *order: object) -> None:
        self._writer.submit(self._write, number, order)

    def stop(self) -> None:
        self.tell(0, "stop")
        self._process.join(_PATIENCE)
        self._process.kill()

    def _write(self, number: int, order: tuple[object, ...]) -> None:
        try:
            self._pipe.send((number, *order))
        except OSError:
            self._fail(number)

    def _listen(self) -> None:
        try:
            with suppress(EOFError, OSError):
                while True:
                    number, message, contents = self._pipe.recv()
                    if listener := self.listeners.get(number):
                        listener(message, contents)
        finally:
            self.has_ended = True
            self._process.kill()
            for number in list(self.listeners):
                self._writer.submit(self._fail, number)

    def _fail(self, number: int) -> None:
        if listener := self.listeners.get(number):
            listener({"failed": True}, b"")


def _work(pipe: Any, loads: tuple[str, ...]) -> None:
    """The worker's life, which ends with the server's."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server
    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
    for package in loads:
        load_form(package)
    visits: dict[int, Visit] = {}
    lock, jobs = threading.Lock(), ThreadPoolExecutor(4, "job")

    def send(number: int, message: Json, contents: bytes = b"") -> None:
        with lock, suppress(OSError):
            pipe.send((number, message, contents))

    def do(number: int, job: bytes) -> None:
        try:
            send(number, {"result": pickle.loads(job)()})
        except BoerenstatsError as error:
            send(number, {"error": error})
        except Exception as error:  # not every error survives pickling
            send(number, {"error": RuntimeError(repr(error))})

    with suppress(EOFError, OSError):
        while True:
            match pipe.recv():
                case number, "open", wish, links:
                    visits[number] = Visit(wish, partial(send, number), Serving(links))
                case number, "receive", message, contents:
                    visits[number].receive(message, contents)
                case number, "close":
                    visits.pop(number).close()
                case number, "do", job:
                    jobs.submit(do, number, job)
                case _:
                    break
    jobs.shutdown(wait=False, cancel_futures=True)
