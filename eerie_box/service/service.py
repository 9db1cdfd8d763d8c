"""The only place where the parts are wired together, and given their threads."""

import gc
import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import cached_property, partial
from pathlib import Path
from random import Random, SystemRandom
from typing import TYPE_CHECKING, Any

from eerie_box.ambience.candlelight import Candlelight
from eerie_box.config.tables import Config, WebSettings
from eerie_box.errors import Refusal
from eerie_box.mqtt.settings import MqttSettings
from eerie_box.service.control import ControlServer
from eerie_box.service.devices import Devices
from eerie_box.service.inbox import Inbox
from eerie_box.service.outputs import Outputs, Startable, started
from eerie_box.service.watchdog import Watchdog
from eerie_box.service.workers import ButtonWorker, ScannerWorker
from eerie_box.store.failures import store_errors
from eerie_box.store.opening import Store, open_store
from eerie_box.store.pin import Pin
from eerie_box.system.clock import Clock
from eerie_box.table import commands
from eerie_box.table.box import Box
from eerie_box.table.replies import Reply
from eerie_box.table.shelf import Shelf
from eerie_box.table.stage import Stage
from eerie_box.table.table import Table
from hardware.keeper import Keeper
from hardware.ports import Button, PartError, Pressable, Relayed

if TYPE_CHECKING:
    from starlette.routing import BaseRoute
    from starlette.types import ASGIApp

    from eerie_box.service.measuring import Measured
    from eerie_box.service.network import Networking
    from eerie_box.store.nightly import Nightly
    from eerie_box.web.app import Api
    from eerie_box.web.backend import Backend
    from eerie_box.web.server import WebServer

log = logging.getLogger(__name__)

HEARTBEAT = 0.5
"""The longest that the table sleeps, between its looks at the workers."""


class Service:
    """Making one opens no device and starts no thread, so a test can drive it step by step."""

    def __init__(self, config: Config, store: Store, dice: Random, clock: Clock) -> None:
        self.config = config.redacted()
        self.store = store
        self.clock = clock
        self.inbox = Inbox()
        self.devices = devices = Devices(config, clock.now, self._report)
        candlelight = Candlelight(Random(), config.flame.gentle, config.flame.unlimited)
        self.outputs = outputs = Outputs(config, store.data, devices, candlelight, clock.now)
        self.shelf = Shelf(store, dice)
        self.shelf.forget_speech = outputs.narrator.forget
        self._pin = Pin(store.data)
        self.shelf.is_private = self._pin.is_set
        self.table = Table(
            store,
            self.shelf,
            clock.now,
            reads_cards=bool(config.scanner),
            has_real_scanner="scanner" in config.real_parts,
            reads_text=config.reads_text,
            always_gentle=config.flame.gentle,
            starts_lit=config.flame.starts_lit,
        )
        self.table.on_power_off = self._power_off
        self.table.on_network = lambda: self._networking.menu()
        self.stage = Stage(self.table, clock.now, candlelight, outputs.faces, outputs.narrator)
        self.box = Box(self.table, self.stage, clock.now, config.lid.gone_after)
        self.web: WebServer | None = None

        self._buttons = [
            ButtonWorker(device, partial(self._edge, device.name))
            for device in devices.on("buttons")
        ]
        scanners = [
            ScannerWorker(d, self.box, self.inbox, clock.now) for d in devices.on("scanner")
        ]
        self.workers = [*outputs.workers, *self._buttons, *scanners]
        """One for each device, in the order that they start. The narrator has the speakers'."""
        self._mqtt = self._link_mqtt(config.mqtt) if config.mqtt else None
        has_backups = config.backups.folder or "EERIE_BOX_STICK" in os.environ
        self.nightly = self._plan_backups() if has_backups else None
        self._watchdog = Watchdog()
        self._stopping = False

    @classmethod
    @contextmanager
    def running(cls, config: Config, data: Path, seed: int | None = None) -> Iterator["Service"]:
        """A box with its candles lit, ready for `serve`. On the way out, everything goes dark."""
        dice = SystemRandom() if seed is None else Random(seed)
        with open_store(data) as store, ExitStack() as stack:
            service = cls(config, store, dice, Clock())
            service._start(stack)
            yield service

    def serve(self) -> None:
        """Be the table's thread until `stop`."""
        self._watchdog.tell("READY=1")
        while not self._stopping:
            self.inbox.work(min(self.step(), HEARTBEAT))
            if self._all_is_moving():
                self._watchdog.feed(time.monotonic(), self.outputs.flame.frames)
        self._watchdog.tell("STOPPING=1")

    def step(self) -> float:
        """Do what has fallen due, and give the seconds until more may."""
        for buttons in self._buttons:
            if not buttons.has_started():
                buttons.keep_open()
        if self.nightly:
            self.nightly.tick(self.clock.now())
        # A release that is still in the queue must not be taken for a hold.
        return self.box.tick() if self.inbox.is_empty() else 0.0

    def stop(self) -> None:
        """Safe from any thread, and from a signal handler."""
        self._stopping = True
        self.inbox.post(lambda: None)

    def run_line(self, line: str) -> Reply:
        """Run one line of a script, from a thread other than the table's."""
        with suppress(Refusal):  # the box will refuse it properly
            command = commands.read(line)
            pause = time.sleep if self.config.real_parts else self.clock.skip
            pause(commands.row_of(command).pause(command))
        return self.inbox.ask(partial(self.box.command, line, "script")).result()

    def page(self, settings: WebSettings) -> "ASGIApp":
        from eerie_box.web.app import Api, build_app
        from eerie_box.web.backend import Backend
        from eerie_box.web.broadcast import Broadcast
        from eerie_box.web.pairing import Pairing
        from eerie_box.web.phones import Phones

        devices, outputs = self.devices, self.outputs
        has_reader = "scanner" in self.config.real_parts
        backend = Backend(
            self.box,
            self.table,
            self.inbox.ask,
            is_buttons=devices.offering(Pressable) is not None,
            is_scanner=bool(devices.on("scanner")) and not has_reader,
        )
        speaker = devices.offering(Relayed)
        broadcast = Broadcast(
            backend, outputs.flame, outputs.faces, outputs.narrator, speaker, has_reader
        )
        self.box.listeners.append(broadcast.hear_reply)
        phones, has_counters = Phones(self.store.data), bool(devices.on("counters"))
        pairing = Pairing(self.box, self.stage, phones, self._pin, self.clock.now, has_counters)
        self.table.on_pair = pairing.announce
        api = Api(self.store.data, backend, broadcast, outputs.narrator, phones, pairing)
        return build_app(api, settings.names, self._owner_routes(api, backend))

    def _owner_routes(self, api: "Api", backend: "Backend") -> "list[BaseRoute]":
        """Those for looking after the box and its tales."""
        from eerie_box.web.about import about_routes
        from eerie_box.web.backups import Backups
        from eerie_box.web.editor import editor_routes
        from eerie_box.web.photos import Photos
        from eerie_box.web.pin import pin_routes
        from eerie_box.web.printing import Printing
        from eerie_box.web.shelf import shelf_routes
        from eerie_box.web.voices import VoicePicker
        from eerie_box.web.wifi import wifi_routes

        store, folder, receipts = self.store, self.config.backups.folder, api.receipts
        voices, has_speaker = self.outputs.narrator.voices, bool(self.devices.on("speaker"))
        return [
            *Backups(store, folder, self.nightly, backend).routes(receipts),
            *shelf_routes(store, folder, backend, receipts),
            *Photos(store, self.shelf, backend).routes(receipts),
            *VoicePicker(backend, voices, self.table.sound, has_speaker).routes(receipts),
            *wifi_routes(partial(backend.ask, lambda: self._networking.wifi()), receipts.once),
            *pin_routes(self._pin, backend, receipts),
            *Printing(store.data, api.downloads).routes,
            *about_routes(self.config),
            editor_routes(store.data, receipts),
        ]

    @cached_property
    def _networking(self) -> "Networking":
        from eerie_box.service.network import Networking

        if not (web := self.config.web):
            raise Refusal("This box serves no page, so it has no address for a phone.")
        port = self.web.port if self.web else web.port
        return Networking(web.address(), port, self.box, self.table, self.stage, self.inbox)

    def _start(self, stack: ExitStack) -> None:
        data, outputs = self.store.data, self.outputs
        stack.callback(self.devices.close)
        if web := self.config.web:
            from eerie_box.web.server import WebServer

            self.web = WebServer(self.page(web), web, data)
        with store_errors(f"Cannot make a socket in {data}"):
            control = ControlServer(data, self.config, self.box, self.inbox, self._measure)
            stack.enter_context(started(control))
        stack.enter_context(started(self.web, outputs.narrator))
        self.stage.relight()
        # A candle frame is late by as long as another thread keeps the interpreter. So collect
        # nothing that start-up made, and have threads take turns every millisecond, not every five.
        gc.freeze()
        sys.setswitchinterval(0.001)
        stack.enter_context(started(outputs.flame, *self.workers))
        # The candles burn meanwhile, however long it takes to migrate or mend the tales.
        self.store.long_job = partial(self._watchdog.fed, lambda: outputs.flame.frames)
        self.box.start(self.store.prepare())
        if self.nightly:
            stack.callback(self.nightly.finish)
        stack.enter_context(started(self._mqtt))

    def _link_mqtt(self, settings: MqttSettings) -> Startable:
        from eerie_box.mqtt.home_assistant import HomeAssistant, Status

        def status() -> Status:
            table, tale = self.table, self.table.tale
            return Status(table.dimmer.state, table.mood, tale.summary() if tale else {})

        run = partial(self.box.command, source="mqtt")
        report = partial(self.box.report, "mqtt", "mqtt")
        link = HomeAssistant(settings, self.inbox.post, status, run, report)
        self.box.listeners.append(lambda _: link.update())
        self.stage.cue_listeners.append(link.cue)
        return link

    def _measure(self, ports: list[str]) -> AbstractContextManager["Measured"]:
        from eerie_box.service.measuring import measuring

        return measuring([each for each in self.devices if each.port in ports], self.outputs.flame)

    def _plan_backups(self) -> "Nightly":
        from eerie_box.store.nightly import Nightly

        def is_playing() -> bool:
            return self.table.tale is not None and not self.table.tale.view.ended

        def report(problem: str) -> None:
            fix = "Your tales are still on the box. Try again from Settings"
            fault = PartError(problem, fix) if problem else None
            self.inbox.post(partial(self.box.report, "backup", "backup", fault))

        return Nightly(self.store, self.config.backups.folder, self.clock.now(), is_playing, report)

    def _edge(self, buttons: str, button: Button, is_down: bool) -> None:
        self.inbox.post(partial(self.box.edge, buttons, button, is_down, self.clock.now()))

    def _all_is_moving(self) -> bool:
        """Every device is asked, so that each one that is stuck gets its fault."""
        answers = [device.answers() for device in self.devices]
        return all(answers) and all(worker.is_alive() for worker in self.workers)

    def _report(self, device: Keeper[Any], fault: PartError | None) -> None:
        self.inbox.post(lambda: self.box.report(device.port, device.name, fault))

    def _power_off(self) -> None:
        if self.config.power_off:
            threading.Thread(target=self._run_power_off, daemon=True).start()
        else:
            self.stop()

    def _run_power_off(self) -> None:
        if self.nightly:  # once the system is going down, it mounts no stick
            self.nightly.wait_for(self.inbox.ask(self.nightly.back_up).result())
        try:
            subprocess.run(self.config.power_off, stdout=subprocess.DEVNULL, check=True)
        except (OSError, subprocess.CalledProcessError) as error:
            log.error("Cannot power off: %s", error)
            why = "The box could not power off. Its log says why."
            self.inbox.post(partial(self.stage.notify, why, ("Err", "OFF"), 3.0))
