"""How long nfcpy, and our own driver, take from a card being laid to knowing its UID.

Both are timed by the same loop on the same emulator. Run it alone with
`python -m tests.benchmarks.nfcpy_peer`.
"""

import queue
import random
import statistics
import threading
import time
from unittest import mock

import nfc.clf
import nfc.clf.pn532
import nfc.clf.transport

from firmware_bridge.emulators import Pn532Emulator
from hardware.scanners.settings import Pn532Settings


def stickers(count):
    """UIDs of NTAG213 stickers, as in the reference build."""
    return [f"04A1B2C3D4{number:04X}" for number in range(count)]


def pause(rng):
    """Let a reader get over the last card, and meet the next at any point of its cycle."""
    time.sleep(rng.uniform(0.12, 0.35))


def nfcpy_times(count=25, *, raise_baud=False):
    """Seconds for each of `count` cards, with `sense()` called back to back.

    By default nfcpy is held to the 115200 baud that our driver uses, as it holds itself on a Pi's
    mini UART. With `raise_baud` it moves to 921600, as it does wherever `stty` allows.
    """
    with Pn532Emulator() as reader, nfc.clf.ContactlessFrontend() as frontend:
        # nfcpy cannot name a pseudo-terminal in a path of its own, and asks `stty` about speeds.
        # It also flushes just after the ACK that confirms a new speed, which a pty can then drop.
        with (
            mock.patch("os.system", return_value=0 if raise_baud else 1),
            mock.patch("serial.Serial.flushOutput"),
        ):
            frontend.device = nfc.clf.pn532.init(nfc.clf.transport.TTY(reader.port))
        assert reader.baud == (921600 if raise_baud else 115200)

        def sense():
            target = frontend.sense(nfc.clf.RemoteTarget("106A"))
            return (target.sdd_res.hex().upper(),) if target else ()

        return _times(reader, sense, count)


def driver_times(count=25):
    with Pn532Emulator() as reader:
        scanner = Pn532Settings(port=reader.port).build()
        scanner.open()
        try:
            return _times(reader, scanner.read, count)
        finally:
            scanner.close()


def _times(reader, read, count):
    reads = queue.SimpleQueue()
    done = threading.Event()

    def poll():
        while not done.is_set():
            for uid in read():
                reads.put((uid, time.perf_counter()))

    poller = threading.Thread(target=poll)
    poller.start()
    rng = random.Random(0)
    times = []
    try:
        for uid in stickers(count):
            pause(rng)
            laid = time.perf_counter()
            reader.lay(uid)
            seen = None
            while seen != uid:
                seen, when = reads.get(timeout=5)
            reader.lift(uid)
            times.append(when - laid)
    finally:
        done.set()
        poller.join()
    return times


if __name__ == "__main__":
    for name, times in {
        "eerie-box, 115200 baud": driver_times(),
        "nfcpy, 115200 baud": nfcpy_times(),
        "nfcpy, 921600 baud": nfcpy_times(raise_baud=True),
    }.items():
        median, worst = 1000 * statistics.median(times), 1000 * max(times)
        print(f"{name}: median {median:.1f} ms, worst {worst:.1f} ms")
