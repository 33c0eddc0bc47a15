"""Stands in for `cloudflared` and for Cloudflare: it prints the same log, and forwards with the same headers.

Visitors reach it as an HTTPS proxy on 127.0.0.1, so no name is ever looked up.
"""

import argparse
import asyncio
import json
import os
import secrets
import signal
import ssl
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

FOLDER = Path(os.environ["STAND_IN_FOLDER"])
SETUP = json.loads((FOLDER / "setup.json").read_text())
NAME = f"quiet-{secrets.token_hex(3)}-table-dice.trycloudflare.com"
VISITOR = "x-stand-in-visitor"
"""A test's way to say where a request comes from."""


def log(level, text):
    if os.environ.get("TUNNEL_LOGLEVEL") != "fatal":
        print(f"2026-01-01T20:00:00Z {level} {text}", file=sys.stderr, flush=True)


def refuse():
    log("ERR", 'Register tunnel error from server side error="Unauthorized: Tunnel not found" connIndex=0')
    log("INF", "Retrying connection in up to 2s connIndex=0 event=0")


def options():
    parser = argparse.ArgumentParser()
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--no-autoupdate", action="store_true", required=True)
    parser.add_argument("--url", required=True)
    parser.add_argument("--protocol", default="quic")
    parser.add_argument("--grace-period", default="30s")
    parser.add_argument("--config", default=Path.home() / ".cloudflared" / "config.yaml", type=Path)
    return parser.parse_args()


class Edge:
    def __init__(self, target, has_ingress_rules):
        self.is_connected, self.in_flight = False, 0
        self._port, self._has_ingress_rules, self._open = urlsplit(target).port, has_ingress_rules, set()
        self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._tls.load_cert_chain(FOLDER / "certificate.pem", FOLDER / "key.pem")

    def connect(self):
        self.is_connected = True
        log("INF", "Registered tunnel connection connIndex=0 connection=5d1f event=0 location=cdg01")

    def disconnect(self):
        self.is_connected = False
        for writer in self._open:
            writer.transport.abort()
        log("INF", "Lost connection with the edge connIndex=0")
        log("ERR", 'Serve tunnel error error="connection with edge closed" connIndex=0 event=0')
        log("INF", "Retrying connection in up to 1s connIndex=0 event=0")
        log("ERR", 'Connection terminated error="connection with edge closed" connIndex=0')
        if SETUP["case"] == "forgotten":
            refuse()

    async def serve(self, reader, writer):
        self._open.add(writer)
        with suppress(OSError, EOFError):
            asked = (await reader.readuntil(b"\r\n\r\n")).split()[1].decode()
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
            await writer.start_tls(self._tls)
            first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode("latin1").strip().split("\r\n")
            if refusal := self._refusal(asked):
                writer.write(
                    f"HTTP/1.1 {refusal} No\r\nContent-Length: 0\r\nConnection: close\r\n\r\n".encode()
                )
            else:
                await self._forward(first, [line.split(": ", 1) for line in lines], reader, writer)
        self._open.discard(writer)
        writer.close()

    def _refusal(self, asked):
        if asked != f"{NAME}:443" or not self.is_connected:
            return 530
        return 404 if self._has_ingress_rules else 429 if self.in_flight >= SETUP["most_in_flight"] else None

    async def _forward(self, first, sent, reader, writer):
        headers = {name.lower(): value for name, value in sent}
        visitor = headers.pop(VISITOR, "203.0.113.9")
        headers |= {
            "x-forwarded-for": ",".join(filter(None, [headers.get("x-forwarded-for"), visitor])),
            "x-forwarded-proto": "https",
            "cf-connecting-ip": visitor,
            "connection": "Upgrade" if "upgrade" in headers else "close",
        }
        head = "\r\n".join([first, *(f"{name}: {value}" for name, value in headers.items()), "", ""])
        self.in_flight += 1
        try:
            answer, origin = await asyncio.open_connection("127.0.0.1", self._port)
            origin.write(head.encode("latin1"))
            asking = asyncio.create_task(carry(reader, origin))
            await carry(answer, writer)
            asking.cancel()
            origin.close()
        finally:
            self.in_flight -= 1


async def carry(source, sink):
    with suppress(OSError):
        while data := await source.read(65536):
            sink.write(data)
            await sink.drain()
    sink.close()


async def main():
    given, loop, stopping = options(), asyncio.get_running_loop(), asyncio.Event()
    (FOLDER / "run.json").write_text(json.dumps({"pid": os.getpid(), "name": NAME, "target": given.url}))
    config = given.config.read_text() if given.config.exists() else None
    if config == "":
        log("ERR", f"Configuration file {given.config} was empty")
    log("INF", "Thank you for trying Cloudflare Tunnel. See https://www.cloudflare.com/website-terms/")
    log("INF", "Requesting new quick Tunnel on trycloudflare.com...")
    if SETUP["case"] == "no answer":
        sys.exit(
            'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": '
            "context deadline exceeded (Client.Timeout exceeded while awaiting headers)"
        )
    for line in "Your quick Tunnel has been created! Visit it at:", f"https://{NAME}":
        log("INF", f"|  {line:<88}  |")
    edge = Edge(given.url, "ingress" in (config or ""))
    await asyncio.start_server(edge.serve, "127.0.0.1", SETUP["port"])
    loop.add_signal_handler(signal.SIGUSR1, edge.connect)
    loop.add_signal_handler(signal.SIGUSR2, edge.disconnect)
    loop.add_signal_handler(signal.SIGTERM, (lambda: None) if SETUP["case"] == "deaf" else stopping.set)
    if SETUP["case"] == "talkative":
        for _ in range(3000):
            log("INF", "Settings: map[ha-connections:1 no-autoupdate:true protocol:http2]")
    if SETUP["case"] == "forgotten":
        refuse()
    if SETUP["case"] == "no network" or (SETUP["case"] == "no UDP" and given.protocol == "quic"):
        log("ERR", 'Failed to dial a connection error="timeout: no recent network activity" connIndex=0')
    elif SETUP["case"] != "slow":
        edge.connect()
    (FOLDER / "listening").touch()
    await stopping.wait()
    log("INF", "Initiating graceful shutdown due to signal terminated ...")
    await asyncio.sleep(float(given.grace_period.removesuffix("s")) if edge.in_flight else 0)
    os._exit(0)


asyncio.run(main())
