"""Lets in only the table's own page. Any site that the player visits can send requests here."""

import secrets
from collections.abc import Collection
from http import HTTPStatus

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_BYTES = 4096  # of a request's body
_ON_EVERY_ANSWER = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Guard:
    """`hosts` are the names under which it answers. With a `secret`, every path starts with it."""

    def __init__(self, app: ASGIApp, hosts: Collection[str], secret: str = "") -> None:
        self._app, self._hosts = app, hosts
        self._root = f"/{secret}" if secret else ""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_ON_EVERY_ANSWER)
            await send(message)

        app = self._app
        if refusal := self._refusal(scope["method"], scope["path"], Headers(scope=scope)):
            status, why = refusal
            app = PlainTextResponse(why, status)
        await app({**scope, "root_path": self._root}, receive, send_guarded)

    def _refusal(self, method: str, path: str, headers: Headers) -> tuple[HTTPStatus, str] | None:
        host = headers.get("host", "")
        # A site can point a name of its own at this machine, and would then count as this page.
        if host.partition(":")[0] not in self._hosts:
            return HTTPStatus.FORBIDDEN, "The table does not answer to this host name."
        if not secrets.compare_digest(path.encode()[: len(self._root)], self._root.encode()):
            return HTTPStatus.FORBIDDEN, "Open the whole address that belote-sim printed."
        follows_a_link = method == "GET" and headers.get("sec-fetch-dest") == "document"
        is_foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        own_origin = f"http://{host}"
        if headers.get("origin", own_origin) != own_origin or (is_foreign and not follows_a_link):
            return HTTPStatus.FORBIDDEN, "The table does not answer to other sites."
        if method == "POST":
            if headers.get("content-type", "").partition(";")[0] != "application/json":
                return HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "Send JSON."
            if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > MOST_BYTES:
                return HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"Send at most {MOST_BYTES} bytes."
        return None
