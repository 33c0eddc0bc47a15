"""The routes and the middleware that the entry script hands to Streamlit."""

from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Route, WebSocketRoute

from tablee.web.cookie import BrowserCookie
from tablee.web.downloads import character_file
from tablee.web.live import live

ROUTES = [
    WebSocketRoute("/api/seats/{seat}/live", live),
    Route("/api/seats/{seat}/characters/{character}", character_file),
]
# Streamlit serves its scripts uncompressed, which triples a first visit.
MIDDLEWARE = [Middleware(BrowserCookie), Middleware(GZipMiddleware, compresslevel=6)]
