"""The routes under /api/editor."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, Router

from eerie_box.web.editor import form
from eerie_box.web.editor.drafts import Draft, Drafts
from eerie_box.web.messages import answer, read
from eerie_box.web.receipts import Endpoint, Receipts

LARGEST_DRAFT = 512 * 1024
"""Well past a scenario's limit, so that one which is too long is safe while it is being cut."""


def router(data: Path, receipts: Receipts) -> Router:
    drafts = Drafts(data)

    def giving(job: Callable[..., object]) -> Endpoint:
        async def endpoint(request: Request) -> Response:
            return answer(await asyncio.to_thread(job, *request.path_params.values()))

        return endpoint

    async def put(request: Request) -> Response:
        draft = await read(request, Draft, LARGEST_DRAFT)
        return answer(await asyncio.to_thread(drafts.put, request.path_params["id"], draft))

    async def toml(request: Request) -> Response:
        content = await asyncio.to_thread(drafts.toml, request.path_params["id"])
        return Response(content, media_type="application/toml")

    return Router(
        [
            Route("/contents", giving(drafts.contents)),
            Route("/form", giving(form.sections)),
            Route("/blank", giving(drafts.blank)),
            Route("/shipped/{name}", giving(drafts.copy_shipped)),
            Route("/copy/{name}", giving(drafts.copy)),
            Route("/edit/{name}", giving(drafts.edit)),
            Route("/drafts/{id}", giving(drafts.get)),
            Route("/drafts/{id}", put, methods=["PUT"]),
            Route("/drafts/{id}", receipts.once(giving(drafts.discard)), methods=["DELETE"]),
            Route("/drafts/{id}/keep", receipts.once(giving(drafts.keep)), methods=["POST"]),
            Route("/drafts/{id}/toml", toml),
        ]
    )
