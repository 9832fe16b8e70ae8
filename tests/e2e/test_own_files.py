"""What ahc writes, who may read it, and what is left of it after `ahc rm`."""
import os
import random
import re
import stat

import pytest
from contests import toy
from test_verdicts import wait_until


@pytest.mark.sanitized
@pytest.mark.parametrize("name, command", [
    ("out/0000.txt", "ahc run 0 --cmd 'echo $$'"),
    ("err/0001.txt", "ahc batch --cmd 'echo $$ >&2; echo 1'"),
    ("submission.py", "echo \"print($$)\" > main.py; ahc bundle --no-check"),
    ("page.html", "ahc batch --cmd 'echo $$'; ahc report --pictures 0 --out page.html"),
    ("best/0000.txt", "ahc batch --cmd 'date +%s%N | cut -c 7-16'; ahc best --out best"),
    ("in/0000.txt", "ahc gen tiles --seeds 0 --out in --set n=$(ls results/replaced/*/in | wc -l | tr 012 345)")])
def test_a_file_that_is_not_ours_is_moved_first(ws, name, command):
    toy(ws, 'solver = "python3 main.py"')
    for text in ["by hand", "edited by hand"]:
        os.utime(ws.write(name, text), (10**9, 10**9))
        said = ws.run("sh", "-c", command).stderr
        moved = ws.path / re.search(f"Moved {name} to (.*), because", said)[1]
        assert (moved.read_text(), moved.stat().st_mtime) == (text, 10**9)
        assert (ws.path / name).read_text() != text
        assert "Moved" not in ws.run("sh", "-c", command).stderr


def test_nothing_is_written_through_a_link_but_to_a_stream(ws):
    toy(ws, 'solver = "python3 main.py"')
    ws.write("main.py", "print(1)\n")
    ws.ahc("run", 1)
    os.link(ws.path / "out/0001.txt", ws.path / "kept.txt")
    (ws.path / "out/0000.txt").symlink_to(ws.write("../mine.txt", "mine"))
    ws.ahc("batch", "--cmd", "echo 2")
    assert [(ws.path / name).read_text() for name in ["../mine.txt", "kept.txt", "out/0000.txt"]] == [
        "mine", "1\n", "2\n"]
    assert ws.ahc("bundle", "--no-check", "--out", "/dev/stdout").stdout == "print(1)\n"


def test_a_damaged_list_of_our_files_stops_nothing(ws):
    toy(ws)
    ws.write("results/ahc.db-written", "no database" * 100)
    ws.ahc("gen", "--seeds", 7, "--out", "in")
    assert (ws.path / "in/0007.txt").read_text() == "7\n"


def test_the_users_ignore_rules_in_results_stay(ws):
    toy(ws)
    ws.write("results/.gitignore", "*.csv\n")
    ws.ahc("batch", "--cmd", "echo 1")
    assert (ws.path / "results/.gitignore").read_text().startswith("*.csv\n")
    assert [path.read_text() for path in ws.path.glob("results/replaced/*/results/.gitignore")] == ["*.csv\n"]


def test_only_the_owner_reads_the_results_and_modes_come_back(ws):
    toy(ws, 'solver = "sh run.sh key.txt"')
    modes = {"run.sh": 0o750, "key.txt": 0o600, "table.txt": 0o444, "notes.md": 0o664}
    for name, mode in modes.items():
        ws.write(name, "echo 1; echo > made\n").chmod(mode)
    ws.ahc("batch")
    (ws.path / "results/ahc.db").chmod(0o644)  # as an older release made it
    ws.ahc("batch", "--run", "last")
    assert [path.name for path in (ws.path / "results").iterdir() if path.stat().st_mode & 0o077] == [".gitignore"]
    ws.ahc("source", "last", "--out", "../saved")
    assert {name: stat.S_IMODE((ws.path / "../saved" / name).stat().st_mode) for name in modes} == modes


def test_what_rm_removes_is_not_in_the_databases_files(ws):
    rng = random.Random(1)
    toy(ws)
    for run in range(6):
        for number in range(60):
            ws.write(f"part{number}.sh", f"trace-of-{run} " * rng.randrange(1, 400) + str(number))
        ws.ahc("batch", "--seeds", "0-29", "--cmd", f"echo trace-of-{run} >&2; echo 1", "--name", f"r{run}")
    ws.ahc("prune", "r3")
    for run in [1, 3, 5]:
        ws.ahc("rm", f"r{run}")
    stored = b"".join(path.read_bytes() for path in ws.path.glob("results/ahc.db*"))
    assert set(re.findall(rb"trace-of-(\d)", stored)) == {b"0", b"2", b"4"}


@pytest.mark.parametrize("words", [["--keep", 0], ["running"]])
def test_prune_leaves_a_running_batch_alone(ws, words):
    toy(ws)
    ws.ahc("batch", "--cmd", "echo 9", "--name", "better")
    waits = 'read seed; while [ "$seed" = 1 ] && [ ! -e go ]; do : > waiting; sleep 0.02; done; echo 2'
    batch = ws.start("batch", "--name", "running", "--jobs", 1, "--cmd", waits)
    wait_until((ws.path / "waiting").exists)
    assert "running is still running" in ws.ahc("prune", *words).stderr
    ws.write("go", "")
    assert batch.wait() == 0 and ws.ahc("show", "running", "--seed", 0, "--answer").stdout == "2\n"
    assert "still running" not in ws.ahc("prune", *words).stderr
    ws.ahc("show", "running", "--seed", 0, "--answer", status=2)
