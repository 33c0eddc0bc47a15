"""The `tablee` command, with dice that a test can load through a file."""

import os
from pathlib import Path

from tablee.campaign import gate
from tablee.cli import app

fair = gate.random_faces()


def loaded(sides, role):
    queue = Path(os.environ.get("LOADED_DICE", ""))
    faces = queue.read_text().split() if queue.is_file() else []
    if not faces:
        return fair(sides, role)
    queue.write_text(" ".join(faces[1:]))
    return int(faces[0])


if __name__ == "__main__":
    gate.random_faces = lambda: loaded
    app()
