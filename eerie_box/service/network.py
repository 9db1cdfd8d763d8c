"""Joins the network menu and the page to the radio, and tells the room how each change went."""

import os
from contextlib import AbstractContextManager
from functools import partial

from eerie_box.errors import Refusal
from eerie_box.network.addresses import Address, addresses
from eerie_box.network.radio import Radio
from eerie_box.network.wifi import News, Wifi
from eerie_box.service.inbox import Inbox
from eerie_box.table.box import Box
from eerie_box.table.network import NOT_INSTALLED, NetworkMenu
from eerie_box.table.stage import Stage
from eerie_box.table.table import Table

PERMISSION = "EERIE_BOX_WIFI"
"""The unit sets this to 1. Nothing else does, so a laptop's Wi-Fi is left alone."""
ERROR_TIME = 5.0


def open_radio() -> AbstractContextManager[Radio]:
    from eerie_box.network import manager

    return manager.open_radio()


class Networking:
    """Only the table's thread may call it."""

    def __init__(
        self,
        host: Address,
        port: int,
        box: Box,
        table: Table,
        stage: Stage,
        inbox: Inbox,
    ) -> None:
        self._host = host
        self._port = port
        self._box = box
        self._table = table
        self._stage = stage
        self._wifi: Wifi | None = None
        # A page that listens at one address would be lost on any other network.
        if os.environ.get(PERMISSION) == "1" and self._host.is_unspecified:
            self._wifi = Wifi(open_radio, lambda news: inbox.post(partial(self._tell, news)))

    def wifi(self) -> Wifi:
        if not self._wifi:
            raise Refusal(NOT_INSTALLED)
        return self._wifi

    def menu(self, password: str = "") -> NetworkMenu:
        if self._host.is_loopback:
            raise Refusal("This box's page is for its own computer, so no phone can reach it.")
        address = next(iter(addresses(self._host)), None)
        return NetworkMenu(address, self._port, self._wifi, password)

    def _tell(self, news: News) -> None:
        menu = self.menu(news.password)
        if self._table.mode.verb == menu.verb:
            self._table.mode = menu
        self._stage.notify(menu.telling(news), None if news.ok else ("Err", "nEt"), ERROR_TIME)
        self._box.changed()
