"""The slow parts of a page, such as charts, made in a thread so that no tap waits for them."""

import threading
from collections.abc import Callable
from itertools import count


class Background:
    """Makes the latest job for each slot, one at a time, and skips those that were overtaken."""

    def __init__(
        self, deliver: Callable[[str, int, str], None], error_html: Callable[[Exception], str]
    ) -> None:
        self._deliver, self._error_html = deliver, error_html
        self._wanted: dict[str, tuple[object, int]] = {}
        self._waiting: dict[str, tuple[int, Callable[[], str]]] = {}
        self._versions = count(1)
        self._lock = threading.Lock()
        self._worker: threading.Thread | None = None

    def want(self, slot: str, key: object, job: Callable[[], str], *, at_once: bool = False) -> int:
        """Queue or do `job`, unless the slot has this key already. Gives the version to show."""
        if slot not in self._wanted or self._wanted[slot][0] != key:
            version = next(self._versions)
            if at_once:
                self._deliver(slot, version, job())
            else:
                with self._lock:
                    self._waiting[slot] = version, job
            self._wanted[slot] = key, version
        return self._wanted[slot][1]

    def start(self) -> None:
        """Get to work on what is queued."""
        with self._lock:
            if self._waiting and self._worker is None:
                self._worker = threading.Thread(target=self._work, daemon=True)
                self._worker.start()

    def join(self, seconds: float | None = None) -> None:
        """Wait until all is made, or for so many seconds."""
        while worker := self._worker:
            worker.join(seconds)
            if seconds is not None:
                return

    def _work(self) -> None:
        while True:
            with self._lock:
                if not self._waiting:
                    self._worker = None
                    return
                slot = next(iter(self._waiting))
                version, job = self._waiting.pop(slot)
            try:
                html = job()
            except Exception as error:
                html = self._error_html(error)
            self._deliver(slot, version, html)
