"""Writing a scenario on the page. The rest of this package is imported when it is first opened."""

from functools import cache
from pathlib import Path

from starlette.routing import Mount
from starlette.types import ASGIApp, Receive, Scope, Send

from eerie_box.web.receipts import Receipts


def editor_routes(data: Path, receipts: Receipts) -> Mount:
    @cache
    def loaded() -> ASGIApp:
        from eerie_box.web.editor.routes import router

        return router(data, receipts)

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        await loaded()(scope, receive, send)

    return Mount("/api/editor", app)
