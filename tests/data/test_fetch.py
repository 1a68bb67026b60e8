import gzip
import hashlib
import io
import json
import socket
import zipfile
from pathlib import Path

import pytest

from nnn_cli import InputError, load_dataset
from nnn_cli.data.catalogue import Catalogue, File, built_in
from nnn_cli.data.remote.fetch import Fetcher, cache_folder

CONTENT = b"x,y\n1,a\n2,b\n" * 50
SHA = hashlib.sha256(CONTENT).hexdigest()


def stall(handler):
    handler.answer(CONTENT[:9], Content_Length=len(CONTENT))
    handler.server.closing.wait(5)


FAULTS = {
    "truncates": lambda h: h.answer(CONTENT[:9], Content_Length=len(CONTENT)),
    "stalls": stall,
    "502": lambda h: h.answer(b"<html>", 502),
    "hangs up": lambda h: None,
    "corrupts": CONTENT[::-1],
    "404": lambda h: h.answer(b"", 404),
    "redirects for ever": lambda h: h.answer(b"", 302, Location="/bad/t.csv"),
}


def file(server, *paths):
    return File(url=[server.url + path for path in paths], sha256=SHA)


def cached():
    return [path for path in Path("cache").rglob("*") if path.is_file()]


@pytest.mark.parametrize("fault", FAULTS)
def test_a_bad_source_leaves_nothing_and_the_next_is_tried(server, fault):
    server.routes = {"/bad/t.csv": [FAULTS[fault]], "/t.csv": [CONTENT]}
    with pytest.raises(InputError, match=r"Cannot get t\.csv"):
        Fetcher().fetch(file(server, "/bad/t.csv"))
    assert not cached()
    assert len(server.asked) <= (31 if "redirects" in fault else 3)
    got = Fetcher().fetch(file(server, "/bad/t.csv", "/t.csv"))
    assert (got.path.read_bytes(), got.origin) == (CONTENT, server.url + "/t.csv")


@pytest.mark.parametrize("fault", list(FAULTS)[:4])
def test_a_passing_fault_is_retried(server, fault):
    server.routes = {"/t.csv": [FAULTS[fault], CONTENT]}
    assert Fetcher().fetch(file(server, "/t.csv")).path.read_bytes() == CONTENT


def test_redirect_zip_member_progress_and_a_corrupt_cache(server):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("folder/t.csv", CONTENT)
    server.routes = {
        "/old.zip": [lambda h: h.answer(b"", 301, Location="/new.zip")],
        "/new.zip": [packed.getvalue()],
    }
    steps, wanted = [], file(server, "/old.zip#t.csv")
    fetcher = Fetcher(progress=lambda *step: steps.append(step))
    fetcher.fetch(wanted).path.write_bytes(b"rot")
    assert steps[-1] == ("old.zip", packed.tell(), packed.tell())
    assert fetcher.fetch(wanted).failures == ("cache: corrupt, so replaced",)
    assert fetcher.fetch(wanted).origin == "cache"
    assert [path.read_bytes() for path in cached()] == [CONTENT]
    digest = hashlib.sha256(packed.getvalue()).hexdigest()
    whole = File(url=server.url + "/new.zip", sha256=digest, member="t.csv")
    assert fetcher.locate(whole).read_bytes() == CONTENT


def test_mirrors_are_checked_like_downloads(server):
    Path("mirror").mkdir()
    Path("mirror/t.csv").write_bytes(b"wrong")
    with pytest.raises(InputError, match="SHA-256"):
        Fetcher("mirror").fetch(file(server, "/t.csv"))
    server.routes = {"/m/t.csv.gz": [gzip.compress(CONTENT)]}
    assert Fetcher(server.url + "/m").fetch(file(server, "/t.csv")).path.read_bytes() == CONTENT


def test_without_a_network_the_bundled_copy_serves(server):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unanswered.getsockname()[1]}/sat.trn"
        got = Fetcher().fetch(File(url=url, sha256=built_in()["sat"].file.sha256))
    assert got.origin == "bundled copy"
    assert got.failures[0].endswith("no connection")


def test_offline_opens_no_connection(server, monkeypatch):
    monkeypatch.setenv("NNN_OFFLINE", "1")
    with pytest.raises(InputError, match="NNN_OFFLINE"):
        Fetcher(server.url).fetch(file(server, "/t.csv"))
    assert not server.asked


def test_fetch_says_where_each_file_came_from(nnn):
    assert [row["source"] for row in nnn("fetch", "--format", "json").json] == ["bundled copy"] * 7
    assert nnn("fetch", "SAT").out.count(" cache") == 2
    assert "NNN_MIRROR" in nnn("fetch", "sonar", code=1).err


def test_a_users_catalogue(nnn, server, csv):
    server.routes = {"/t.csv": [CONTENT]}
    entries = {
        "ward": {"file": {"path": csv}, "read": {"target": "smoker"}, "suites": "mine"},
        "far": {"file": {"url": server.url + "/t.csv", "sha256": SHA}, "shape": [9, 9, 9]},
    }
    Path("mine.yaml").write_text(json.dumps({"datasets": entries}))
    assert "target 'smoker'" in nnn("datasets", "WARD", "--catalogue", "mine.yaml").out
    assert "entry says (9, 9, 9)" in nnn("datasets", "far", "--catalogue", "mine.yaml", code=2).err
    Path("mine.yaml").write_text(json.dumps({"datasets": entries}).replace(SHA, SHA[1:]))
    assert "give 64 lower-case hex" in nnn("datasets", "--catalogue", "mine.yaml", code=2).err


def test_the_table1_sets_are_bundled():
    splits = [load_dataset(name).n_train for name in Catalogue().suite("table1")]
    assert splits == [2000, 2000, 307, 4435, None]
    assert not cached()


def test_the_suites():
    sizes = {name: len(Catalogue().suite(name)) for name in ("uci", "big", "dev", "held-out")}
    assert sizes == {"uci": 72, "big": 11, "dev": 38, "held-out": 34}


def test_every_set_of_the_suite_has_its_recorded_shape(suite):
    for name in Catalogue().suite("uci"):
        data = load_dataset(name)
        assert (*data.X.shape, data.y.nunique()) == built_in()[name].shape


def test_a_cache_named_after_an_unknown_user_is_a_plain_folder(monkeypatch):
    monkeypatch.setenv("NNN_DATA", "~no_such_user/cache")
    assert cache_folder() == Path("~no_such_user/cache")
