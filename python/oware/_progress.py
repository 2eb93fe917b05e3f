"""Progress on the screen."""

from __future__ import annotations

import shutil
import sys
import time


class Progress:
    """One line that is rewritten in a terminal or a notebook, and a line now and then in a log."""

    def __init__(self, is_shown: bool) -> None:
        # A notebook has loaded IPython already, and there its shell has a kernel.
        ipython = sys.modules.get("IPython")
        in_notebook = ipython is not None and hasattr(ipython.get_ipython(), "kernel")
        # A notebook paints standard error red.
        self._stream = (sys.stdout if in_notebook else sys.stderr) if is_shown else None
        self._is_live = in_notebook or (self._stream is not None and self._stream.isatty())
        self._width = 200 if in_notebook else shutil.get_terminal_size().columns - 1
        self._started = self._shown_at = time.monotonic()
        self._live_length = 0

    def update(self, fraction: float, line: str) -> None:
        now = time.monotonic()
        interval = 0.2 if self._is_live else min(max((now - self._started) / 20, 5), 60)
        if now - self._shown_at < interval:
            return
        self._shown_at, line = now, f"{fraction:4.0%} {line}"
        if self._is_live:
            self._rewrite(line[: self._width], end="")
        else:
            self.note(line)

    def note(self, line: str) -> None:
        """Print a line that stays."""
        self._rewrite(line, end="\n")

    def _rewrite(self, line: str, end: str) -> None:
        if self._stream is not None:
            start = "\r" if self._live_length else ""
            print(start + line.ljust(self._live_length), end=end, file=self._stream, flush=True)
        self._live_length = 0 if end else len(line)

    def __enter__(self) -> Progress:
        return self

    def __exit__(self, *_exception: object) -> None:
        if self._live_length:
            self._rewrite("", end="\r")
