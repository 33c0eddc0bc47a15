"""A stand-in for Discord on 127.0.0.1. It turns down what Discord's documentation says that Discord does."""

import json
import re
import threading
import time
from collections import deque
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

TOKEN = "s3cr3t-T0ken_of_the_webhook"
ADDRESS = f"https://discord.com/api/webhooks/123456789012345678/{TOKEN}"
THREAD = "987654321"


class Request(NamedTuple):
    at: float
    path: str
    query: dict
    payload: dict
    files: list


class StandIn(ThreadingHTTPServer):
    """`replies` holds the (status, body, headers) to give first. With no status, it hangs up."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.posted, self.faults, self.replies = [], [], [], deque()
        self.is_forum, self.answering, self.asked = False, threading.Event(), threading.Event()
        self.answering.set()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.answering.set()
        self.shutdown()
        self.server_close()

    @property
    def text(self):
        return "\n".join(request.payload["content"] for request in self.posted)

    def reply_to(self, request, user_agent):
        self.requests.append(request)
        self.asked.set()
        self.answering.wait()
        if faults := _faults(request, user_agent):
            self.faults += faults
            return 400, {"code": 50035}, {}
        status, body, headers = self.replies.popleft() if self.replies else (200, {"channel_id": THREAD}, {})
        if self.is_forum and not (request.query.get("thread_id") or request.payload.get("thread_name")):
            return 400, {"code": 220001}, {}
        if status == 200:
            self.posted.append(request)
        return status, body, headers


def _faults(request, user_agent):
    payload = request.payload
    rules = {
        "path": re.fullmatch(r"/api/webhooks/\d+/[\w-]+", request.path),
        "wait": request.query.get("wait") == "true",
        "user agent": re.fullmatch(r"DiscordBot \(https://\S+, \S+\)", user_agent),
        "length": len(payload["content"].encode("utf-16-le")) <= 2 * 2000,
        "empty": payload["content"].strip() or request.files,
        "embeds": "embeds" not in payload,
        "name": re.fullmatch(r"(?i)(?!.*(clyde|discord)).{1,80}", payload["username"]),
        "thread name": len(payload.get("thread_name", "")) <= 100,
        "pings": payload["allowed_mentions"] == {"parse": []},
        "previews": payload["flags"] == 4,
    }
    return [name for name, is_kept in rules.items() if not is_kept]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        kind, content = self.headers["Content-Type"], self.rfile.read(int(self.headers["Content-Length"]))
        files = []
        if kind != "application/json":
            parts = message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + content).get_payload()
            content, *files = (part.get_payload(decode=True) for part in parts)
        url = urlsplit(self.path)
        request = Request(time.monotonic(), url.path, dict(parse_qsl(url.query)), json.loads(content), files)
        status, body, headers = self.server.reply_to(request, self.headers["User-Agent"])
        if status is None:
            return
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def log_message(self, *_):
        pass
