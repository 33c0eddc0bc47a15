import subprocess
import sys
import sysconfig
import venv

from tests.browser.harness import ROOT, Person, Server


def test_an_installed_wheel_serves_the_demo_from_another_folder(browser, tmp_path):
    """The dependencies are borrowed, without the checkout, so that no package index is needed."""
    home = tmp_path / "environment"
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, ROOT], check=True
    )
    venv.create(home)
    scripts, packages = (sysconfig.get_path(name, "venv", {"base": home}) for name in ("scripts", "purelib"))
    install = "install", "--no-deps", "--no-index", *tmp_path.glob("*.whl")
    subprocess.run([sys.executable, "-m", "pip", "--python", home, *install], check=True)
    installed = {path.name for path in (home / packages).iterdir() if path.suffix != ".dist-info"}
    assert installed == {"rules", "tablee"}
    (home / packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    server = Server(tmp_path, [home / scripts / "tablee"], cwd=home)
    links = server.demo()
    try:
        player = Person(browser, server.start()).open(links["player"]).go("Carte").go("Dés").tap("Lancer")
        player.sees("Maîtrise", player.dock).context.close()
    finally:
        server.kill()
    assert not server.complaints()
    where = subprocess.check_output(
        [home / scripts / "python", "-c", "import rules; print(rules.__file__)"], cwd=home
    )
    assert str(home) in where.decode()
