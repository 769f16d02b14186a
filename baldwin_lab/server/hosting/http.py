"""Every address that the server answers, and whom it refuses.

Solara's own app has more: a proxy that fetches from a CDN, a status page, and the user's
Jupyter folders. None of those is mounted here.
"""

import secrets
from pathlib import Path
from urllib.parse import unquote

from jinja2 import Environment, FileSystemLoader
from solara.server import starlette as solara_routes
from starlette.applications import Starlette
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.websockets import WebSocket

from baldwin_lab.server.colours import PAGE_COLOURS
from baldwin_lab.server.config import SERVED
from baldwin_lab.server.hosting import solara_patches
from baldwin_lab.server.hosting.addresses import Origins
from baldwin_lab.server.hosting.admission import Admission
from baldwin_lab.server.hosting.assets import asset_routes
from baldwin_lab.server.hosting.tabs import NEW_CLASS, Tabs
from baldwin_lab.server.hosting.websocket import TabSocket
from baldwin_lab.server.limits import MAX_TABS

HERE = Path(__file__).parent
TEMPLATES = Environment(loader=FileSystemLoader(HERE), autoescape=True)
BROWSER_COOKIE = "baldwin-lab-browser"
HEADERS = {
    # The browser itself then refuses any request to another machine. Vue compiles with eval.
    "Content-Security-Policy": "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; "
    "frame-ancestors 'none'; form-action 'none'; base-uri 'none'",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}
FULL = f"The lab serves {MAX_TABS} tabs at a time, and all are in use. Close any that you can."
WRONG_CODE = "That is not this class’s code. Each class has its own: ask your teacher for it."
WRONG_TOKEN = "That teacher’s link is for another board. Use the one that the server printed."


def make_app(origins: Origins) -> Starlette:
    solara_patches.patch_server()
    site = Endpoints(origins)
    routes: list[BaseRoute] = [
        *(Route(path, site.page) for path in SERVED.menu),
        *(Route(f"{path}/", without_slash) for path in SERVED.menu if path != "/"),
        Route("/join", site.join, methods=["GET", "POST"]),
        Route("/refusal", site.why_refused),
        Route("/static/assets/favicon.svg", icon),
        Route("/static/main-vuetify.js", start_script),
        Route("/jupyter/api/kernels/{id}", solara_routes.kernels),
        WebSocketRoute("/jupyter/api/kernels/{kernel_id}/channels", site.connect),
        Route("/_solara/api/close/{id}", site.close, methods=["POST"]),
        *asset_routes(),
    ]
    if SERVED.root:  # some proxies take the sub-path off, and some leave it on
        routes = [*routes, Route(SERVED.root, with_slash), Mount(SERVED.root, routes=routes)]
    return Starlette(routes=routes, lifespan=solara_routes.lifespan)


class Endpoints:
    def __init__(self, origins: Origins) -> None:
        self.origins = origins
        https = (origins.public_url or "").startswith("https:")
        self.admission = Admission(SERVED.board, SERVED.root, https) if SERVED.board else None
        self.tabs = Tabs(self.admission)

    def ticket_of(self, connection: HTTPConnection) -> str:
        return self.admission.ticket_of(connection) if self.admission else ""

    async def page(self, request: Request) -> Response:
        host, ticket = request.headers.get("host", ""), self.ticket_of(request)
        if not self.origins.allows_host(host):
            return notice(400, "Not at this address", self.origins.explain(host))
        path = "/" + request.scope["path"].rpartition("/")[2]
        if self.admission and "class" in request.query_params:
            if not await self.admission.is_right(request.query_params["class"], request):
                return join_form(WRONG_CODE)
            rest = request.url.remove_query_params("class").query
            # Relative, as every redirect here: the server does not see the proxy's address.
            onward = RedirectResponse(f".{path}?{rest}".removesuffix("?"), 303, HEADERS)
            return self.admission.admit(request, onward)
        if not self.tabs.accepts(ticket):
            return join_form("A new class has started since you joined." if ticket else "")
        if not self.tabs.has_room(ticket):
            text = f"{FULL} This page will try again by itself."
            return notice(503, "Sorry, the lab is full", text, retry=True)
        response = HTMLResponse(solara_patches.page_html(path, SERVED.root), headers=HEADERS)
        if BROWSER_COOKIE not in request.cookies:
            response.set_cookie(BROWSER_COOKIE, secrets.token_hex(), httponly=True)
        return response

    async def join(self, request: Request) -> Response:
        """POST takes the code or the token, in a header that no other site can send."""
        admission, joined = self.admission, Response(headers=HEADERS)
        if admission is None or request.method != "POST":
            accepted = self.tabs.accepts(self.ticket_of(request))
            return joined if accepted else Response(status_code=403, headers=HEADERS)
        if "teacher-token" not in request.headers:
            if await admission.is_right(unquote(request.headers.get("class-code", "")), request):
                return admission.admit(request, joined)
            return PlainTextResponse(WRONG_CODE, 403)
        if not admission.board.is_teacher(request.headers["teacher-token"]):
            return PlainTextResponse(WRONG_TOKEN, 403)
        for tab in self.tabs.open.values():  # so that they stay open when a new class starts
            if tab.browser and tab.browser == request.cookies.get(BROWSER_COOKIE):
                tab.ticket = admission.teacher_ticket
        return admission.admit(request, joined, teacher=True)

    def refusal(self, connection: HTTPConnection, tab_id: str) -> str | None:
        """Why this browser cannot have this tab, if it cannot."""
        ticket, tab = self.ticket_of(connection), self.tabs.open.get(tab_id)
        if not self.tabs.accepts(ticket):
            return NEW_CLASS if ticket else "Reload the page, and join with the class code."
        if tab and tab.browser != connection.cookies.get(BROWSER_COOKIE, ""):
            return "The server no longer knows this browser. Reload the page."
        return None if tab or self.tabs.has_room(ticket) else FULL

    async def connect(self, socket: WebSocket) -> None:
        origin = socket.headers.get("origin", "")
        if not self.origins.allows(origin, socket.headers.get("host", "")):
            self.origins.explain(origin)
            await socket.close()
        elif "session_id" not in socket.query_params or self.refusal(
            socket, socket.path_params["kernel_id"]
        ):
            await socket.close()
        else:
            browser = socket.cookies.get(BROWSER_COOKIE, "")
            await TabSocket(socket, self.tabs, browser, self.ticket_of(socket)).serve()

    async def why_refused(self, request: Request) -> Response:
        """For a page that could not connect. Empty if the server would let it."""
        address = request.query_params.get("address", "")
        origin = "/".join(address.split("/")[:3])
        allowed = self.origins.allows(origin, request.headers.get("host", ""))
        if allowed and address == f"{origin}{SERVED.root}/":
            text = self.refusal(request, request.query_params.get("tab", ""))
        else:
            text = self.origins.explain(address)
        return PlainTextResponse(text or "", headers=HEADERS)

    async def close(self, request: Request) -> Response:
        """A page that is left says so, which frees its models at once."""
        if tab := self.tabs.open.get(request.path_params["id"]):
            self.tabs.close(tab)
        return Response()


def notice(
    status: int, title: str, text: str, template: str = "notice.html", **more: object
) -> Response:
    html = TEMPLATES.get_template(template).render(
        title=title, text=text, colours=PAGE_COLOURS, **more
    )
    return HTMLResponse(html, status, HEADERS)


def join_form(problem: str) -> Response:
    text = "Type the code that your teacher shows, or scan the QR code beside it."
    return notice(200, "Join the class", text, "join.html", problem=problem)


async def without_slash(request: Request) -> Response:
    name = request.scope["path"].split("/")[-2]
    return RedirectResponse(f"../{name}?{request.url.query}".removesuffix("?"))


async def with_slash(request: Request) -> Response:
    return RedirectResponse(f"{SERVED.root}/?{request.url.query}".removesuffix("?"))


async def icon(request: Request) -> Response:
    return Response((HERE.parent / "shared" / "icon.svg").read_bytes(), media_type="image/svg+xml")


async def start_script(request: Request) -> Response:
    return Response(solara_patches.start_script(), media_type="text/javascript")
