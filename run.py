# coding: utf-8  # noqa: UP009
"""Installs Tablée in `.venv` if need be, then starts it. Options go to `tablee serve`.

`python3 run.py test` runs the tests instead, and `python3 run.py backup` or any other word runs that command.
Every Python since 2.7 can parse this file, and so say that it is too old. Its types are therefore comments.
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    FOUND = ".".join(map(str, sys.version_info[:2]))
    sys.exit(
        "Tablée needs Python 3.11 or later, and this is " + FOUND + ": https://www.python.org/downloads/"
    )

import os
import signal
import subprocess
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
UNFINISHED = HOME / "unfinished"
IS_WINDOWS = sys.platform == "win32"
PYTHON = HOME / ("Scripts/python.exe" if IS_WINDOWS else "bin/python")


def is_sound():
    # type: () -> bool
    """False if `.venv` is half made, or if its Python is too old or has been removed or upgraded since."""
    check = "import pip, sys; sys.exit(sys.version_info < (3, 11) or sys.prefix == sys.base_prefix)"
    try:
        works = subprocess.run([PYTHON, "-I", "-c", check], capture_output=True).returncode == 0
    except OSError:
        return False
    return works and not UNFINISHED.exists()


def create_environment():
    # type: () -> None
    try:
        # A copy of Apple's Python, or of uv's on macOS, cannot run. Links on Windows need special rights.
        venv.create(HOME, clear=True, symlinks=not IS_WINDOWS, with_pip=True)
        UNFINISHED.touch()
    except subprocess.CalledProcessError:
        sys.exit("This Python cannot make a .venv. On Debian and Ubuntu: sudo apt install python3-venv")
    except OSError as error:
        sys.exit("The folder .venv could not be made: " + str(error))


def install(extra):
    # type: (str) -> None
    # The installation points at this folder, so it is outdated once the folder has moved.
    wanted = os.fsencode(ROOT) + b"\n" + (ROOT / "pyproject.toml").read_bytes()
    stamp = HOME / ("installed-" + extra if extra else "installed")
    if not is_sound():
        create_environment()
    if not stamp.exists() or stamp.read_bytes() != wanted:
        print("Installing Tablée, which takes a minute or two...")
        sys.stdout.flush()
        target = ".[" + extra + "]" if extra else "."
        pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--no-compile", "--editable", target]
        if subprocess.call(pip, cwd=ROOT):
            sys.exit("The installation failed. Check the internet connection, and run this again.")
        stamp.write_bytes(wanted)
        UNFINISHED.unlink(missing_ok=True)


def uses_s3(arguments):
    # type: (list[str]) -> bool
    places = [argument.partition("=")[2] for argument in arguments] + arguments
    places.append(os.environ.get("TABLEE_BACKUPS", ""))
    return any(place.strip().lower().startswith("s3://") for place in places)


def hand_over(arguments):
    # type: (list[str]) -> int
    """Signals must reach the command itself, which then has the time to close its tunnel and its backups."""
    command = [str(PYTHON), "-m", "tablee.cli"] + arguments  # noqa: RUF005
    if not IS_WINDOWS:
        os.execv(PYTHON, command)
    # Windows has no real exec, and sends Ctrl+C to every process of the console.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def main(arguments):
    # type: (list[str]) -> int
    # pip skips compiling, so let Python cache bytecode on first use.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # Windows would write redirected output in a code page that lacks the blocks of the QR code.
    os.environ.setdefault("PYTHONUTF8", "1")
    if arguments[:1] == ["test"]:
        install("dev")
        # Without work stealing, one worker gets all the slow browser tests.
        pytest = [str(PYTHON), "-m", "pytest", "-n2", "--dist=worksteal"]
        return subprocess.call(pytest + arguments[1:], cwd=ROOT)
    install("s3" if uses_s3(arguments) else "")
    os.environ.setdefault("TABLEE_BROWSER", "1")
    if not arguments or arguments[0].startswith("-"):
        arguments.insert(0, "serve")
    return hand_over(arguments)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
