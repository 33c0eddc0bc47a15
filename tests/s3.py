"""A real S3 server for tests: MinIO, on 127.0.0.1 alone, with no console and no calls home."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import pytest

BUCKET, KEY_ID, SECRET = "campaigns", "tablee-key-id", "tablee-secret-key"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def s3_server(folder):
    """Yields the variables that give access to its bucket."""
    if not shutil.which("minio"):
        pytest.skip("Needs `minio` on the PATH, such as conda-forge's minio-server.")
    import requests

    (folder / "data" / BUCKET).mkdir(parents=True)
    address = f"127.0.0.1:{free_port()}"
    settings = {"ROOT_USER": KEY_ID, "ROOT_PASSWORD": SECRET, "BROWSER": "off", "UPDATE": "off"}
    settings |= {"CALLHOME_ENABLE": "off"}
    variables = {f"MINIO_{name}": value for name, value in settings.items()}
    command = ["minio", "server", "--quiet", "--address", address, folder / "data"]
    with subprocess.Popen(
        command, env={"PATH": os.environ["PATH"], "HOME": str(folder), **variables}
    ) as server:
        try:
            while True:
                assert server.poll() is None
                with suppress(requests.ConnectionError):
                    if requests.get(f"http://{address}/minio/health/cluster", timeout=30).ok:
                        break
                time.sleep(0.05)
            yield {
                "AWS_ENDPOINT_URL": f"http://{address}",
                "AWS_ACCESS_KEY_ID": KEY_ID,
                "AWS_SECRET_ACCESS_KEY": SECRET,
            }
        finally:
            server.kill()
