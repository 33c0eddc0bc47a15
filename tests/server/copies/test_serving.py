import shutil

from tests.browser.harness import Server
from tests.protocol import Screen
from tests.s3 import SECRET


def test_a_server_copies_to_s3_as_it_stops_and_an_empty_disk_opens_the_same_links(
    tmp_path, bucket, monkeypatch
):
    monkeypatch.setenv("TABLEE_BACKUPS", bucket)
    server = Server(tmp_path / "data")
    server.folder.mkdir()
    try:
        links = server.start().demo()
        server.process.terminate()
        server.process.wait()
        assert not server.complaints() and SECRET not in server.log.read_text()
        shutil.rmtree(server.folder)
        server.folder.mkdir()
        with Screen(server.start().url) as screen:
            screen.open(links["player"]).sees("Ysolde")
    finally:
        server.kill()
