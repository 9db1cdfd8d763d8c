"""A photograph through the page's route: the memory that it takes, and the candles meanwhile."""

import json
import multiprocessing
import socket
from statistics import quantiles
from urllib.request import ProxyHandler, build_opener

import numpy as np
from PIL import Image

from eerie_box.config.tables import Config, WebSettings
from tests.benchmarks.big_backup import mebibytes, watching
from tests.benchmarks.figures import Figure, ms, scratch, serving
from tests.benchmarks.many_tales import fill
from tests.benchmarks.steady_flame import ROUNDS, lateness
from tests.support.pictures import by_candlelight, page, saved
from tests.support.process import RunningBox

FRAME = 1 / 60


def photograph(size, **options):
    """A candlelit page, with the grain that makes a camera's file large."""
    grain = np.random.default_rng(1).integers(0, 8, (size[1], size[0], 1), np.uint8)
    smooth = np.asarray(by_candlelight(page(1500)).resize(size)).clip(0, 247)
    return saved(Image.fromarray(smooth + grain), quality=95, **options)


def upload(port, scene, content):
    url = f"http://127.0.0.1:{port}/api/tales/1/photos?scene={scene}"
    (photo,) = json.load(build_opener(ProxyHandler({})).open(url, content))["photos"]
    assert photo["evened"]


def keep_uploading(port, file, under_way, finished, count):
    """In a process of its own, as a phone would be."""
    content = file.read_bytes()
    under_way.set()
    while not finished.is_set():
        upload(port, f"again-{count.value}", content)
        count.value += 1


def memory_for(data, content, scene):
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    (config := data / "web.toml").write_text(f"[web]\nport = {port}")
    with RunningBox("--data", data, "--config", config) as box:
        idle = mebibytes(box.process.pid)
        with watching(box) as (memory, _):
            upload(port, scene, content)
    return max(memory) - idle


def frames_during(data, file):
    processes = multiprocessing.get_context("spawn")
    idle, busy, count = [], [], processes.Value("i", 0)
    with serving(Config(web=WebSettings(port=0)).simulated(), data) as service:
        for _ in range(ROUNDS):
            idle += lateness(service.outputs.flame)
            under_way, finished = processes.Event(), processes.Event()
            given = service.web.port, file, under_way, finished, count
            (phone := processes.Process(target=keep_uploading, args=given)).start()
            assert under_way.wait(60)
            busy += lateness(service.outputs.flame)
            finished.set()
            phone.join()
            assert phone.exitcode == 0
    return idle, busy, count.value


def figures():
    largest = photograph((6048, 8064))
    progressive = photograph((3120, 4160), progressive=True, subsampling="4:4:4")
    with scratch() as data:
        fill(data, 1)
        for what, content in (("48-megapixel", largest), ("13-megapixel progressive", progressive)):
            used, size = memory_for(data, content, what[:2]), f"{len(content) / 1e6:.0f} MB"
            yield Figure(f"A {what} JPEG: MiB over idle", used, 150, size)
        (file := data / "upload").write_bytes(largest)
        idle, busy, count = frames_during(data, file)
    calm, loaded = (quantiles(frames, n=100)[98] for frames in (idle, busy))
    detail = f"{ms(loaded)}, {ms(calm)}; {count} photographs"
    yield Figure(
        "Frame lateness p99 meanwhile, ms more than idle", 1000 * (loaded - calm), 2, detail
    )
    missed = sum(late > FRAME for late in busy)
    detail = f"of {len(busy)}; the latest by {ms(max(busy))}, and idle by {ms(max(idle))}"
    yield Figure("Frames late by a whole frame", missed, 0, detail)
