"""The routes and the middleware that the entry script hands to Streamlit."""

from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import WebSocketRoute

from tablee.web.cookie import BrowserCookie
from tablee.web.live import live

ROUTES = [WebSocketRoute("/api/seats/{seat}/live", live)]
# Streamlit serves its scripts uncompressed, which triples a first visit.
MIDDLEWARE = [Middleware(BrowserCookie), Middleware(GZipMiddleware, compresslevel=6)]
