"""The Unix socket by which other `eerie-box` commands reach a running service.

A client sends commands, one to a line, and gets a line of JSON for each. The line `config` gets
the config in force. After the line `watch` it sends nothing more, and gets every reply that the
box gives to anyone.
"""

import errno
import logging
import os
import queue
import select
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TextIO

import msgspec

from eerie_box.config import Config
from eerie_box.games.commands import parse
from eerie_box.script import read_lines
from eerie_box.table.box import Box
from eerie_box.table.inbox import Inbox
from eerie_box.table.replies import Reply

log = logging.getLogger(__name__)

SOCKET_NAME = "box.sock"
MOST_UNSENT = 256
LONGEST_ADDRESS = 103
RETRY = 0.2
"""Seconds before a socket that could take no more clients tries again."""
NO_ROOM_FOR_A_SOCKET = (errno.EROFS, errno.EACCES, errno.EPERM, errno.ENOSPC, errno.EIO)


@contextmanager
def socket_address(data: Path) -> Iterator[str]:
    """A socket's path holds about 100 bytes, so on Linux it goes by way of a descriptor."""
    folder = os.open(data, os.O_RDONLY)
    try:
        address = f"{f'/proc/self/fd/{folder}' if sys.platform == 'linux' else data}/{SOCKET_NAME}"
        if len(os.fsencode(address)) > LONGEST_ADDRESS:
            raise OSError(errno.ENAMETOOLONG, "The data folder's path is too long for a socket")
        yield address
    finally:
        os.close(folder)


class ControlServer:
    def __init__(self, data: Path, config: Config, box: Box, inbox: Inbox) -> None:
        self._data = data
        self._config = config
        self._box = box
        self._inbox = inbox
        self._watchers: set[queue.Queue[Reply | None]] = set()
        self._listener = socket.socket(socket.AF_UNIX)
        self._stopping = threading.Event()

    def start(self) -> None:
        try:
            # The folder's lock is ours, so any socket in it is a dead service's.
            (self._data / SOCKET_NAME).unlink(missing_ok=True)
            with socket_address(self._data) as address:
                self._listener.bind(address)
        except OSError as error:
            if error.errno not in NO_ROOM_FOR_A_SOCKET:
                raise
            # The candles should light on a card that has gone read-only.
            log.warning("Other commands cannot reach this box: %s.", error.strerror)
            return
        self._listener.listen()
        self._box.listeners.append(self._pass_on)
        threading.Thread(target=self._accept, name="control", daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()
        with suppress(OSError):
            (self._data / SOCKET_NAME).unlink()
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self) -> None:
        is_failing = False
        while not self._stopping.is_set():
            try:
                client, _ = self._listener.accept()
                threading.Thread(target=self._serve, args=(client,), daemon=True).start()
                is_failing = False
            except (OSError, RuntimeError) as error:  # out of descriptors, or of threads
                if not (self._stopping.wait(RETRY) or is_failing):
                    log.warning("%s is taking no more clients for now: %s", SOCKET_NAME, error)
                is_failing = True

    def _serve(self, client: socket.socket) -> None:
        errand = None
        lines: TextIO = client.makefile(encoding="utf-8", errors="surrogateescape")
        with client, lines, suppress(OSError):
            for line in read_lines(lines):
                if line == "watch":
                    self._watch(client)
                    break
                if line == "config":
                    _send(client, self._config)
                    continue
                reply = self._inbox.ask(partial(self._box.command, line, "socket")).result()
                if reply.ok and parse(line).verb in ("enrol", "check"):
                    errand = reply.mode
                _send(client, reply)
        if errand in ("enrolling", "checking"):
            self._inbox.post(partial(self._abandon, errand))

    def _abandon(self, errand: str) -> None:
        """A client that dies must not leave the box stuck in its errand."""
        if self._box.table.screen().mode == errand:
            self._box.command("cancel", "socket")

    def _watch(self, client: socket.socket) -> None:
        """Until the client hangs up. One that has only finished sending is still listening."""
        replies: queue.Queue[Reply | None] = queue.Queue(MOST_UNSENT)

        def send_replies() -> None:
            with suppress(OSError):
                while reply := replies.get():
                    _send(client, reply)

        self._watchers.add(replies)
        try:
            _send(client, self._inbox.ask(partial(self._box.status, "socket")).result())
            threading.Thread(target=send_replies, daemon=True).start()
            hang_up = select.poll()
            hang_up.register(client, select.POLLHUP)
            hang_up.poll()
        finally:
            self._watchers.discard(replies)
            with suppress(queue.Full):  # then the next reply that it sends will fail
                replies.put_nowait(None)

    def _pass_on(self, reply: Reply | None) -> None:
        if reply:
            for watcher in self._watchers.copy():
                with suppress(queue.Full):
                    watcher.put_nowait(reply)


def _send(client: socket.socket, message: Reply | Config) -> None:
    client.sendall(msgspec.json.encode(message) + b"\n")
