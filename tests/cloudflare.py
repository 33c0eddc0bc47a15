"""Puts the stand-in for `cloudflared` in a folder for the PATH, and makes things happen to it."""

import json
import os
import signal
import ssl
import subprocess
import sys
import time
from contextlib import suppress
from http.client import HTTPSConnection
from pathlib import Path

import psutil

from tests.browser.harness import free_port
from tests.protocol import Screen


def eventually(condition):
    for _ in range(1500):
        if condition():
            return True
        time.sleep(0.02)
    return False


class Cloudflare:
    def __init__(self, folder):
        self.folder, self.port = folder / "cloudflare", free_port()
        self.folder.mkdir()
        program = self.folder / "cloudflared"
        source = Path(__file__).with_name("cloudflared_stand_in.py").read_text()
        program.write_text(f"#!{sys.executable}\n{source}")
        program.chmod(0o755)
        names = "-subj", "/CN=stand-in", "-addext", "subjectAltName=DNS:*.trycloudflare.com"
        key = "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", "key.pem"
        command = "openssl", "req", "-x509", *key, *names, "-out", "certificate.pem"
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
        self.tls = ssl.create_default_context(cafile=self.folder / "certificate.pem")
        self.proxy = f"http://127.0.0.1:{self.port}"
        self.environment = {
            "PATH": f"{self.folder}{os.pathsep}{os.environ['PATH']}",
            "STAND_IN_FOLDER": str(self.folder),
        }
        self.will()

    def will(self, case="work", most_in_flight=200):
        """Sets what the next run does."""
        setup = {"case": case, "port": self.port, "most_in_flight": most_in_flight}
        (self.folder / "setup.json").write_text(json.dumps(setup))
        (self.folder / "listening").unlink(missing_ok=True)

    @property
    def last_run(self):
        return json.loads((self.folder / "run.json").read_text())

    @property
    def url(self):
        return f"https://{self.last_run['name']}"

    @property
    def is_running(self):
        with suppress(FileNotFoundError, psutil.NoSuchProcess):
            return psutil.Process(self.last_run["pid"]).status() != psutil.STATUS_ZOMBIE
        return False

    def connect(self):
        self._signal(signal.SIGUSR1)

    def disconnect(self):
        self._signal(signal.SIGUSR2)

    def crash(self):
        self._signal(signal.SIGKILL)

    def _signal(self, number):
        assert eventually((self.folder / "listening").exists)
        os.kill(self.last_run["pid"], number)

    def close(self):
        if self.is_running:
            os.kill(self.last_run["pid"], signal.SIGKILL)

    def get(self, path="/", **headers):
        connection = HTTPSConnection("127.0.0.1", self.port, context=self.tls)
        connection.set_tunnel(self.last_run["name"], 443)
        connection.request("GET", path, headers={"Accept": "text/html", **headers})
        with connection.getresponse() as response:
            response.read()
        connection.close()
        return response

    def screen(self, visitor="203.0.113.9", headers=None, **options):
        headers = {"X-Stand-In-Visitor": visitor, **(headers or {})}
        return Screen(self.url, headers=headers, proxy=self.proxy, ssl=self.tls, **options)

    @property
    def for_browsers(self):
        """Options for a `Person`."""
        return {"proxy": {"server": self.proxy}, "ignore_https_errors": True}
