"""What `ahc serve` answers. tests/web/serve.test.js uses its page."""
import json
import select
import socket
import sqlite3
import urllib.request
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest
from contests import toy
from serving import column, data, get, served
from test_verdicts import wait_until


def batch(ws, name, command, status=0):
    ws.ahc("batch", "--name", name, "--cmd", command, status=status)


def leaderboard(url):
    return data(url, "leaderboard?rows=10")["leaderboard"]["table"]


@pytest.mark.sanitized
def test_it_follows_a_workspace_from_empty_to_replaced(ws):
    toy(ws)
    with served(ws) as url:
        assert data(url, "leaderboard?rows=10")["runCount"] == 0 and not (ws.path / "results").exists()
        batch(ws, "low", "echo 1")
        batch(ws, "high", "echo 4")
        assert column(leaderboard(url), "relative") == ["100.00%", "25.00%"]
        ws.ahc("rm", "high")
        assert column(leaderboard(url), "relative") == ["-"] and column(leaderboard(url), "verdict") == ["best"]
        assert get(url, "/api/report?runs=2") == (404, "there is no run '2'. It may have been removed\n")
        ws.write("results/ahc.db", "not a database" * 100)
        assert "damaged" in get(url, "/api/pulse")[1]
        for file in ws.path.glob("results/ahc.db*"):
            file.unlink()
        batch(ws, "anew", "echo 7")
        assert (column(leaderboard(url), "name"), column(leaderboard(url), "mean")) == (["anew"], ["7.00"])


def test_a_running_batch_fills_in_and_ends_as_the_best(ws):
    toy(ws)
    batch(ws, "old", "echo 1")
    with served(ws) as url:
        waits = 'read seed; while [ "$seed" = 1 ] && [ ! -e go ]; do sleep 0.05; done; echo 2'
        running = ws.start("batch", "--name", "new", "--cmd", waits.replace(" go ", f" '{ws.path}/go' "))
        wait_until(lambda: data(url, "pulse")["batches"] == ["new: 1 of 2 cases"])
        assert column(leaderboard(url), "cases") == ["1 of 2", "2"]
        before = data(url, "pulse")["version"]
        ws.write("go", "")
        assert running.wait() == 0
        assert data(url, "pulse")["version"] != before and data(url, "pulse")["batches"] == []
        assert column(leaderboard(url), "verdict")[0] == "best"


def test_it_writes_nothing_and_reads_beside_a_writer(ws):
    toy(ws)
    batch(ws, "a", "echo 1")
    batch(ws, "b", "echo 2")
    with closing(sqlite3.connect(ws.path / "results/ahc.db", isolation_level=None)) as database:
        database.execute("DELETE FROM score_sheets")  # any other command would fill it again
        version = database.execute("PRAGMA data_version").fetchone()
        with served(ws) as url:
            for lock in ("BEGIN", "BEGIN IMMEDIATE"):
                database.execute(lock)
                for path in ("leaderboard?rows=5", "report?runs=1,2", "diff?runs=1,2", "case?runs=1,2&case=0"):
                    data(url, path)
                database.execute("ROLLBACK")
        assert database.execute("PRAGMA data_version").fetchone() == version


@pytest.mark.sanitized
def test_a_comparison_has_the_figures_of_the_report_and_the_diff(ws):
    toy(ws)
    batch(ws, "a", "echo 3")
    batch(ws, "b", 'read seed; echo "on $seed" >&2; [ "$seed" = 0 ] && echo 5', status=1)
    ws.ahc("report", "a", "b", "--pictures", 0, "--out", "report.html")
    saved = json.loads((ws.path / "report.html").read_text().split('id="report">')[1].split("</script>")[0])
    del saved["picturesNote"]
    with served(ws) as url:
        assert data(url, "report?runs=1,2")["report"] == saved
        scores = data(url, "scores?runs=1,2")
        assert "table" in scores and scores.items() <= saved.items()
        assert column(saved["failures"]["table"], "cause") == ["exit status 1: on 1"]
        assert column(data(url, "report?runs=b")["report"]["caseTables"][0], "case") == ["1", "0"]
        assert data(url, "diff?runs=1,2") == ws.ahc("diff", "a", "b").stdout
        case = data(url, "case?runs=2,1&case=1")
        assert [answer["score"] for answer in case["replay"]["answers"]] == ["0", "3"]
        assert case["errors"][0]["text"] == "on 1\n"
        assert "wrote no .html" in case["replay"]["answers"][1]["obstacle"]


def test_cases_that_differ_come_before_ties(ws):
    toy(ws)
    batch(ws, "a", "echo 3")
    batch(ws, "b", "read seed; echo $((3 + seed))")
    with served(ws) as url:
        assert [column(table, "case") for table in data(url, "report?runs=a,b")["report"]["caseTables"]] == [
            ["1", "0"], ["1", "0"]]


def test_each_problem_has_its_own_leaderboard(ws):
    toy(ws)
    batch(ws, "a", "echo 3")
    ws.ahc("batch", "tiles", "--set", "n=4", "--seeds", 0, "--cmd", "echo", "--name", "walk")
    with served(ws) as url:
        latest = data(url, "leaderboard?rows=9")["leaderboard"]
        assert (latest["problem"], column(latest["table"], "name")) == ("tiles", ["walk"])
        other = data(url, "leaderboard?rows=9&problem=" + (set(latest["problems"]) - {"tiles"}).pop())["leaderboard"]
        assert column(other["table"], "verdict") == ["best"] and column(other["table"], "name") == ["a"]
        assert data(url, "case?runs=walk&case=0&web=1")["replay"]["note"] == ""


def test_a_studys_trials_are_those_of_ahc_tune(ws):
    toy(ws)
    ws.write("results/studies/damaged.db", "not a study")
    with served(ws) as url:
        tuned = json.loads(ws.ahc("tune", "--cmd", "echo ${AHC_PARAM_x:-1}", "--space", "x=1..50", "--trials", 6,
                                  "--name", "study", "--fresh", 0, "--json").stdout)
        table = data(url, "study?name=study")["study"]["table"]
        best = column(table, "state").index("best")
        assert column(table, "trial") == list("543210")
        assert (int(column(table, "trial")[best]), column(table, "x")[best]) == (tuned["best_trial"],
                                                                                 tuned["parameters"]["x"])
        assert column(data(url, "leaderboard?rows=1")["studies"], "trials") == ["-", "6"]
        assert "damaged.db: this file is damaged" in get(url, "/api/study?name=damaged")[1]


@pytest.mark.sanitized
def test_it_refuses_what_is_foreign_or_malformed_and_goes_on(ws):
    toy(ws)
    batch(ws, "a", "echo 1")
    with served(ws) as url:
        for own in ("localhost:1", "127.0.0.1", "[::1]:8000"):
            assert get(url, "/api/pulse", Host=own, Origin=f"http://{own}")[0] == 200
        for headers in ({"Host": "site.example"}, {"Host": "localhost.site.example"}, {"Origin": "null"},
                        {"Origin": "http://127.0.0.1.site.example"}, {"Sec_Fetch_Site": "same-site"}):
            assert get(url, "/api/pulse", **headers)[0] == 403, headers
        for path, status, message in [("/ahc.toml", 404, "there is no page"),
                                      ("/../ahc.toml", 404, "there is no page"),
                                      ("/api/study?name=../ahc", 404, "there is no study"),
                                      ("/api/report", 400, "does not have the parameter 'runs'"),
                                      ("/api/report?runs=" + "1," * 40, 400, "up to 30 runs"),
                                      ("/api/leaderboard?rows=-1", 400, "whole number"),
                                      ("/api/case?runs=1&case=%ff", 404, "no finished case"),
                                      ("/api/diff?runs=1", 400, "needs two runs")]:
            assert get(url, path)[0] == status and message in get(url, path)[1], path
        assert get(url, "/", method="DELETE")[0] == 405
        with socket.create_connection(("127.0.0.1", urlsplit(url).port)) as connection:
            connection.sendall(b"nonsense\r\n\r\n")
            assert b"the request is malformed" in connection.makefile("rb").read()
        assert "is in use. Choose another" in ws.ahc("serve", "--port", urlsplit(url).port, status=2).stderr
        assert get(url, "/")[0] == 200


def test_only_its_address_or_its_cookie_lets_one_in_also_after_a_restart(ws, tmp_path):
    toy(ws)
    ws.env["XDG_CACHE_HOME"] = str(tmp_path / "cache")
    with served(ws) as url:
        bare, token = url.split("?")
        for path in ["/", "/api/pulse", "/?token=", f"/?{token}0"]:
            assert get(bare, path)[0] == 403 and "the whole address" in get(bare, path)[1]
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as reply:
            cookie = reply.headers["Set-Cookie"].split(";")[0]
    with served(ws) as url:
        assert url.endswith(token) and get(url.split("?")[0], "/api/pulse", Cookie=f"a=b; {cookie}")[0] == 200
        assert get(url.split("?")[0], "/api/pulse", Cookie=cookie[:-1])[0] == 403
    assert (tmp_path / "cache/ahc/serve-token").stat().st_mode & 0o077 == 0


def test_the_token_is_not_on_the_browsers_command_line(ws):
    toy(ws)
    browser = ws.put_on_path("browser", 'echo "$1" > opening; mv opening opened')
    with served(ws, "serve", "--open", browser=browser) as url:
        wait_until((ws.path / "opened").exists)
        page = ws.path / (ws.path / "opened").read_text().strip()
        assert url in page.read_text() and page.parent.stat().st_mode & 0o077 == 0


def test_idle_connections_hold_up_no_request(ws):
    """The server closes an idle connection after 5 s, so these are still open only if the request did not wait."""
    toy(ws)
    with served(ws) as url, ExitStack() as stack:
        idle = [stack.enter_context(socket.create_connection(("127.0.0.1", urlsplit(url).port))) for _ in range(12)]
        data(url, "pulse")
        assert select.select(idle, [], [], 0)[0] == []
