"""The routes and the middleware that the entry script hands to Streamlit."""

from starlette.middleware import Middleware
from starlette.routing import Route, WebSocketRoute
from starlette_compress import CompressMiddleware

from tablee.web.cookie import BrowserCookie
from tablee.web.host_check import HostCheck
from tablee.web.live_socket import live
from tablee.web.pictures import picture
from tablee.web.uploads import UploadLimit

ROUTES = [
    WebSocketRoute("/api/seats/{seat}/live", live),
    Route("/api/seats/{seat}/pictures/{name}", picture),
]
MIDDLEWARE = [
    Middleware(HostCheck),
    Middleware(UploadLimit),
    Middleware(BrowserCookie),
    # Streamlit serves its scripts uncompressed, which triples a first visit.
    # Brotli saves an eighth more than gzip at the same cost, but browsers accept it only on secure origins.
    Middleware(CompressMiddleware, zstd=False, brotli_quality=5, gzip_level=6),
]
