"""`run.py`, copied to an empty folder. Its environments are real, but hold a stand-in for pip."""

import ast
import os
import runpy
import shutil
import signal
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock, patch

import pytest

from tests.browser.harness import ROOT

PIP = """
import os, sys
open("pip.log", "a").write(sys.argv[-1] + "\\n")
sys.exit(int(os.environ.get("PIP_FAILS", 0)))
"""


class HandedOver(Exception):
    pass


@pytest.fixture
def project(tmp_path, monkeypatch):
    folder, made, create = tmp_path / "Mes Téléchargements", [], venv.create
    folder.mkdir()
    shutil.copy(ROOT / "run.py", folder)
    (folder / "pyproject.toml").write_text("first")

    def create_with_stand_in(home, **options):
        made.append(options)
        create(home, **options | {"with_pip": False, "symlinks": True})
        (pip := Path(sysconfig.get_path("purelib", "venv", {"base": home})) / "pip").mkdir()
        (pip / "__main__.py").write_text(PIP)

    def run(*arguments):
        with pytest.raises(HandedOver) as command:
            runpy.run_path(project.folder / "run.py")["main"](list(arguments))
        return command.value.args[0][3:]

    def execv(_program, command):
        raise HandedOver(command)

    def installs():
        return (project.folder / "pip.log").read_text().split()

    monkeypatch.setattr(venv, "create", create_with_stand_in)
    monkeypatch.setattr(os, "execv", execv)
    project = SimpleNamespace(folder=folder, home=folder / ".venv", made=made, run=run, installs=installs)
    with patch.dict(os.environ):
        yield project


def test_it_installs_once_and_again_when_the_project_changes_or_moves(project):
    assert project.run("--share") == ["serve", "--share"]
    assert project.run() == ["serve"]
    assert project.installs() == ["."]
    assert os.environ["TABLEE_BROWSER"] == "1"
    (project.folder / "pyproject.toml").write_text("second")
    assert project.run("export", "Les Marches") == ["export", "Les Marches"]
    project.folder = project.folder.rename(project.folder.with_name("Jeux"))
    project.run()
    assert (project.installs(), len(project.made)) == (["."] * 3, 1)


@pytest.mark.parametrize("arguments", [["--backups", "s3://club"], ["--backups=s3://club"], []])
def test_storage_in_s3_adds_its_extra(project, arguments):
    project.run("--backups", "a folder")
    if not arguments:
        os.environ["TABLEE_BACKUPS"] = "s3://club"
    project.run(*arguments)
    assert project.installs() == [".", ".[s3]"]


def _replace_python(home, script):
    (python := home / "bin" / "python").unlink()
    python.write_text(f"#!/bin/sh\n{script}")
    python.chmod(0o755)


DAMAGE = {
    "no Python": lambda home: (home / "bin" / "python").unlink(),
    "a Python that aborts": lambda home: _replace_python(home, "exit 134"),
    "no pip": lambda home: shutil.rmtree(home / "lib"),
    "no pyvenv.cfg": lambda home: (home / "pyvenv.cfg").unlink(),
    "an old Python": lambda home: (next(home.glob("lib/*/site-packages")) / "old.pth").write_text(
        "import sys; sys.version_info = (3, 9, 6)"
    ),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_broken_or_outdated_environment_is_rebuilt(project, damage):
    project.run()
    DAMAGE[damage](project.home)
    project.run()
    assert (project.installs(), len(project.made)) == ([".", "."], 2)


def test_a_first_installation_that_fails_says_so_and_starts_afresh(project):
    with patch.dict(os.environ, PIP_FAILS="1"), pytest.raises(SystemExit, match="installation failed"):
        project.run()
    project.run()
    assert len(project.made) == 2


def test_an_upgrade_that_fails_keeps_the_environment(project):
    project.run()
    (project.folder / "pyproject.toml").write_text("second")
    with patch.dict(os.environ, PIP_FAILS="1"), pytest.raises(SystemExit):
        project.run()
    project.run()
    assert len(project.made) == 1


def test_a_python_without_venv_gets_one_line(project, monkeypatch):
    monkeypatch.setattr(venv, "create", Mock(side_effect=subprocess.CalledProcessError(1, "ensurepip")))
    with pytest.raises(SystemExit, match="python3-venv"):
        project.run()


@pytest.mark.parametrize(
    ("system", "links", "python"), [("darwin", True, "bin/python"), ("win32", False, "Scripts/python.exe")]
)
def test_macos_gets_links_and_windows_copies(project, monkeypatch, system, links, python):
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(sys, "platform", system)
        launcher = runpy.run_path(project.folder / "run.py")
    monkeypatch.setattr(subprocess, "call", call := Mock(return_value=0))
    monkeypatch.setattr(os, "execv", execv := Mock())
    monkeypatch.setattr(signal, "signal", Mock())
    launcher["main"]([])
    assert project.made[0]["symlinks"] is links
    assert execv.called is links
    assert {one.args[0][0] for one in call.call_args_list} == {str(project.home / python)}


def test_an_old_python_gets_one_line_and_makes_nothing(project):
    script = "import runpy, sys; sys.version_info = (3, 9, 6); runpy.run_path('run.py', run_name='__main__')"
    result = subprocess.run(
        [sys.executable, "-c", script], cwd=project.folder, capture_output=True, text=True
    )
    (line,) = result.stderr.splitlines()
    assert "Python 3.11 or later, and this is 3.9" in line
    assert (result.returncode, project.home.exists()) == (1, False)


def test_it_uses_no_syntax_that_an_old_python_would_trip_on():
    tree = ast.parse((ROOT / "run.py").read_text(encoding="utf-8"), feature_version=(3, 4))
    assert not [one for one in ast.walk(tree) if isinstance(one, ast.JoinedStr | ast.Starred)]
    assert not [one for one in ast.walk(tree) if getattr(one, "annotation", getattr(one, "returns", None))]
