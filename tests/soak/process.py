"""The service from outside: its pipes, its limits, and what the kernel says that it uses."""

import json
import os
import queue
import resource
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import NamedTuple

PATIENCE = 60
ROOT = Path(__file__).parents[2]


class Vitals(NamedTuple):
    resident_kb: int
    blocks: int
    """Python's live allocations, which show a small leak long before resident memory does."""
    threads: int
    descriptors: int


class Process:
    def __init__(self, config, data, seed, log):
        self._process = subprocess.Popen(
            [sys.executable, "-m", "tests.soak.wired_box", config, data, str(seed)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            cwd=ROOT,
            # The limit on file size would cut short a .pyc too.
            env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        )
        self._replies = queue.SimpleQueue()
        self._sights = queue.SimpleQueue()
        self._log = log
        self._readers = [
            threading.Thread(target=self._sort_output, daemon=True),
            threading.Thread(target=log.extend, args=(self._process.stderr,), daemon=True),
        ]
        for reader in self._readers:
            reader.start()

    def _sort_output(self):
        for line in self._process.stdout:
            if line.endswith("\n"):  # a kill can tear the last
                message = json.loads(line)
                (self._sights if "bench" in message else self._replies).put(message)
        self._replies.put(None)
        self._sights.put(None)

    def send(self, *lines):
        print(*lines, sep="\n", file=self._process.stdin, flush=True)

    def reply(self):
        return self._next(self._replies)

    def unread(self):
        replies = [self._replies.get() for _ in range(self._replies.qsize())]
        return [reply for reply in replies if reply]

    def look(self, at="look"):
        self.send(f"!{at}")
        return self._next(self._sights)["bench"]

    def _next(self, messages):
        try:
            message = messages.get(timeout=PATIENCE)
        except queue.Empty:
            raise AssertionError(f"No answer in {PATIENCE} s. Log: {self._log[-5:]}") from None
        assert message, f"The service has died. Log: {''.join(self._log[-20:])}"
        return message

    def limit_files(self, size=resource.RLIM_INFINITY):
        """Any write past `size` bytes into a file then fails in the kernel, with EFBIG."""
        resource.prlimit(self._process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    def vitals(self):
        """Taken once the voice, which has pipes of its own, has fallen silent."""
        blocks = self.look("weigh")["blocks"]
        proc = Path(f"/proc/{self._process.pid}")
        descriptors, deadline = [], time.monotonic() + PATIENCE
        while len(descriptors) < 5:
            assert time.monotonic() < deadline, "The service never comes to rest"
            is_speaking = any(file.read_text() for file in proc.glob("task/*/children"))
            descriptors = [] if is_speaking else [*descriptors, len(list(proc.glob("fd/*")))]
            time.sleep(0.02)
        status = dict(line.split(":", 1) for line in (proc / "status").read_text().splitlines())
        resident = int(status["VmRSS"].split()[0])
        return Vitals(resident, blocks, int(status["Threads"]), min(descriptors))

    def kill(self):
        """SIGKILL. Whatever it had already answered is left in `unread`."""
        with self._process:
            self._process.kill()
            for reader in self._readers:
                reader.join()
