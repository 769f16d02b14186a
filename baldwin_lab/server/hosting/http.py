"""Every address that the server answers.

Solara's own app has more: a proxy that fetches from a CDN, a status page, and the user's
Jupyter folders. None of those is mounted here.
"""

import secrets
from importlib.resources import files

from solara.server import server, settings
from solara.server import starlette as solara_routes
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from baldwin_lab.server.config import SERVED
from baldwin_lab.server.hosting import solara_patches
from baldwin_lab.server.hosting.websocket import Gate
from baldwin_lab.server.limits import MAX_TABS

HEADERS = {
    # The browser itself then refuses any request to another machine. Vue compiles with eval.
    "Content-Security-Policy": "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; "
    "frame-ancestors 'none'; form-action 'none'; base-uri 'none'",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}
FULL = f"""<!doctype html><html lang="en"><meta charset="utf-8"><title>Baldwin Lab is full</title>
<meta name="viewport" content="width=device-width"><meta http-equiv="refresh" content="15">
<body style="font: 1.2rem system-ui; max-width: 32rem; margin: 4rem auto; padding: 1rem">
<h1>Sorry, the lab is full</h1><p>It serves {MAX_TABS} tabs at a time. Please close any that you
do not need. This page will try again by itself.</p>"""


def make_app(local_only: bool) -> Starlette:
    gate = Gate(solara_routes.kernel_connection)
    solara_patches.patch_server()

    def page(request: Request) -> Response:
        if len(gate.tabs()) >= MAX_TABS:
            return HTMLResponse(FULL, 503, HEADERS)
        response = HTMLResponse(solara_patches.page_html(request.url.path, ""), headers=HEADERS)
        if server.COOKIE_KEY_SESSION_ID not in request.cookies:  # lets a dropped tab reconnect
            response.set_cookie(server.COOKIE_KEY_SESSION_ID, secrets.token_hex(), httponly=True)
        return response

    def icon(request: Request) -> Response:
        picture = files("baldwin_lab.server").joinpath("shared/icon.svg").read_bytes()
        return Response(picture, media_type="image/svg+xml")

    def start_script(request: Request) -> Response:
        return Response(solara_patches.start_script(), media_type="text/javascript")

    scripts = settings.assets.proxy_cache_dir
    extensions = scripts.parents[1] / "jupyter" / "nbextensions"
    folders = {
        "/_solara/cdn": scripts,
        "/static/assets": server.solara_static.parent / "assets",
        "/static": server.solara_static,
        **{f"/jupyter/nbextensions/{name}": extensions / name for name in solara_patches.WIDGETS},
    }
    routes: list[BaseRoute] = [
        *(Route(path, page) for path in SERVED.menu),
        Route("/static/assets/favicon.svg", icon),
        Route("/static/main-vuetify.js", start_script),
        Route("/jupyter/api/kernels/{id}", solara_routes.kernels),
        WebSocketRoute("/jupyter/api/kernels/{kernel_id}/channels", gate.connect),
        Route("/_solara/api/close/{kernel_id}", gate.close, methods=["POST"]),
        *(Mount(path, StaticFiles(directory=folder)) for path, folder in folders.items()),
    ]
    # Checking the host's name stops a web page from reaching a local server by DNS rebinding.
    names = ["127.0.0.1", "localhost"] if local_only else ["*"]
    middleware = [
        Middleware(TrustedHostMiddleware, allowed_hosts=names),
        Middleware(GZipMiddleware, compresslevel=1),
    ]
    return Starlette(routes=routes, middleware=middleware, lifespan=solara_routes.lifespan)
