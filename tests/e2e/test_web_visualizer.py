"""How a contest's web visualizer is copied and served, and the replay of any contest's search."""
import base64
import functools
import gzip
import json
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest
from conftest import ROOT
from contests import init, says, set_keys, toy
from serving import data, get, served

EMPTY_WASM = b"\0asm\1\0\0\0"
# The score is the sum of the products on the answer's lines, so the line breaks matter.
JUDGE = """#!/bin/sh
echo "<svg><text>$(cat "$2")</text></svg>" > vis.svg
awk 'NF != 2 { wrong = 1 } { sum += $1 * $2 } END { if (wrong) exit 1; print "Score = " sum }' "$2"
"""


def page_of(answer):
    return gzip.decompress(base64.b64decode(answer["page"] + "==")).decode()


class Site(SimpleHTTPRequestHandler):
    """Out of service for a file that has a marker beside it."""

    def do_GET(self):
        if Path(self.translate_path(self.path) + ".busy").exists():
            self.send_error(503)
        else:
            super().do_GET()


@pytest.fixture
def saved(tmp_path):
    folder = shutil.copytree(ROOT / "tests/fixtures/web-visualizer", tmp_path / "site" / "contest")
    (folder / "stand_in_bg.wasm").write_bytes(EMPTY_WASM)
    return folder


@pytest.fixture
def site(saved):
    """The address of the stand-in page, which takes its library from another folder."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Site, directory=saved.parent))
    (saved / "lib").rename(saved.parent / "lib")
    page = saved / "page.html"
    page.write_text(page.read_text().replace('"lib/', f'"//127.0.0.1:{server.server_port}/lib/'))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.server_port}/contest/page.html?lang=en"
    server.shutdown()
    server.server_close()


def replay_of_first_case(url):
    return data(url, "case?runs=1&case=0&web=1")["replay"]


def fetch_beside(page, name):
    return get(page, urlsplit(urljoin(page, name)).path)


def replay_in(page):
    return json.loads(page.split('id="replay">')[1].split("</script>")[0])


@pytest.mark.sanitized
def test_init_downloads_a_copy_that_needs_the_site_no_more(ws, saved, site):
    ws.env["no_proxy"] = "127.0.0.1"
    init(ws, options=("--bare", "--web-visualizer", site))
    shutil.rmtree(saved.parent)
    ws.ahc("batch", "--seeds", 0, "--cmd", says(3))
    with served(ws) as url:
        replay = replay_of_first_case(url)
        assert replay["answers"][0]["text"] == "3\n" * 10
        assert replay["web"]["input"] == ws.ahc("show", "last", 0, "--input").stdout
        page = replay["web"]["url"]
        library = fetch_beside(page, "index.html")[1].split('<head><script src="')[1].split('"')[0]
        assert "window.label" in fetch_beside(page, library)[1]
        assert fetch_beside(page, "stand_in_bg.wasm") == (200, EMPTY_WASM.decode())
        assert urlsplit(page).port != urlsplit(url).port and fetch_beside(page, "/api/pulse")[0] == 404


def test_a_download_that_fails_is_explained(ws, site):
    ws.env["no_proxy"] = "127.0.0.1"
    missing = site.replace("page.html", "gone.html")
    assert "the download failed" in init(ws, options=("--bare", "--web-visualizer", missing)).stderr
    ws.ahc("batch", "--seeds", 0, "--cmd", says(3))
    with served(ws) as url:
        replay = replay_of_first_case(url)
        assert "404" in replay["note"] and "web" not in replay and "<svg" in page_of(replay["answers"][0])


def test_a_download_that_is_cut_short_is_not_kept(ws, saved, site):
    ws.env["no_proxy"] = "127.0.0.1"
    (saved / "stand_in.js.busy").touch()
    assert "stand_in.js: the download failed" in init(ws, options=("--bare", "--web-visualizer", site)).stderr
    (saved / "stand_in.js.busy").unlink()
    ws.ahc("batch", "--seeds", 0, "--cmd", says(3))
    with served(ws) as url:
        assert fetch_beside(replay_of_first_case(url)["web"]["url"], "stand_in.js")[0] == 200


def test_init_copies_a_saved_page_and_refuses_an_incomplete_one(ws, saved):
    init(ws, options=("--bare", "--web-visualizer", saved))
    assert 'web_visualizer = "web-visualizer/demo"' in (ws.path / "ahc.toml").read_text()
    assert (ws.path / "web-visualizer/demo/stand_in_bg.wasm").read_bytes() == EMPTY_WASM
    (saved / "stand_in_bg.wasm").unlink()
    words = ("init", "other", "--tools", ".", "--objective", "max", "--web-visualizer", saved / "page.html")
    assert "needs stand_in_bg.wasm, which is missing" in ws.ahc(*words, status=2).stderr


def test_a_page_gets_no_other_file_of_the_workspace(ws):
    toy(ws, 'web_visualizer = "pages/page.html"')
    for name in ("above.js", "pages/unnamed.js", "pages/main.cpp", "pages/named.js"):
        ws.write(name, "content")
    (ws.path / "pages/link.js").symlink_to(ws.path / "ahc.toml")
    wanted = ["named.js", "../above.js", "main.cpp", "link.js", "../ahc.toml", f"{ws.path}/above.js"]
    ws.write("pages/page.html", "".join(f'<script src="{name}"></script>' for name in wanted))
    ws.ahc("batch", "--cmd", "echo 1")
    with served(ws) as url:
        page = replay_of_first_case(url)["web"]["url"]
        assert [name for name in [*wanted[:-1], "unnamed.js"] if fetch_beside(page, name)[0] == 200] == ["named.js"]


def test_vis_web_serves_one_case_and_says_why_it_has_no_visualizer(ws, saved):
    init(ws)
    ws.ahc("run", 0, "--cmd", says(2))
    with served(ws, "vis", "--web") as url:
        assert 'Add the line web_visualizer = "URL" to [problems.demo]' in replay_in(get(url, "/")[1])["note"]
    set_keys(ws, f'web_visualizer = "{saved}"')
    with served(ws, "vis", "--web") as url:
        replay = replay_in(get(url, "/")[1])
        assert replay["answers"][0]["text"] == "2\n" * 10 and fetch_beside(replay["web"]["url"], "index.html")[0] == 200


@pytest.mark.sanitized
def test_a_contests_search_is_drawn_by_its_own_tool(ws):
    ws.write("judge", JUDGE, executable=True)
    ws.write("ahc.toml", '[problems.pairs]\nobjective = "max"\ntime_limit = 60\ngenerator = "echo {seed}"\n'
                         'scorer = "./judge {input} {answer}"\n')
    ws.ahc("batch", "--seeds", 0, "--cmd", "echo 2 2", "--name", "rival")
    ws.ahc("run", 0, "--cmd", "echo 5 5")
    ws.write("trace.tsv", "0.1\t1 2\t3 4\n0.2\t9\n0.3\t4 4\t1 1\t\n")
    assert "1 of its 3 answers are wrong" in ws.ahc("vis", "--trace", "trace.tsv", "--against", "rival", "--out",
                                                    "a.html").stderr
    replay = replay_in((ws.path / "a.html").read_text())
    assert [record["score"] for record in replay["search"]] == ["14", "0", "17", "25"]
    assert "1 2\n3 4" in page_of(replay["search"][0]) and replay["answers"][0]["name"] == "rival"

    ws.write("trace.tsv", "0.1 2 3\n0.2 5 5\n")
    ws.ahc("vis", "--trace", "trace.tsv", "--out", "a.html")
    assert [record["score"] for record in replay_in((ws.path / "a.html").read_text())["search"]] == ["6", "25"]
