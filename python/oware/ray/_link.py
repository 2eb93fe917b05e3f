"""The socket to the learner. `crates/oware-train/src/cluster/link.rs` describes its frames."""

import contextlib
import socket
import struct
import threading
from typing import NamedTuple

HEADER = struct.Struct("<QQQ")


class Frame(NamedTuple):
    games: range
    body: bytes


class Link:
    """One thread receives, and any may send."""

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self._sending = threading.Lock()

    def receive(self) -> Frame | None:
        """The next frame, or None once the learner has hung up."""
        if (header := self._read(HEADER.size)) is None:
            return None
        start, end, length = HEADER.unpack(header)
        body = self._read(length)
        return None if body is None else Frame(range(start, end), body)

    def send(self, games: range, body: bytes) -> None:
        """A learner that has gone shows at the next `receive`."""
        with self._sending, contextlib.suppress(OSError):
            self._connection.sendall(HEADER.pack(games.start, games.stop, len(body)) + body)

    def _read(self, length: int) -> bytes | None:
        parts = []
        while length:
            try:
                parts.append(self._connection.recv(length, socket.MSG_WAITALL))
            except ConnectionError:
                return None
            if not parts[-1]:
                return None
            length -= len(parts[-1])
        return b"".join(parts)
