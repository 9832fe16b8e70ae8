"""What git, a full disk or a moved folder do to the results, and how space is freed."""
import os
import shutil
import signal
import subprocess

import pytest
from contests import scores, set_keys, toy
from test_verdicts import wait_until

DATABASE = "results/ahc.db"
GIT = ["git", "-c", "user.name=a", "-c", "user.email=a@example.com"]


def paused_batch(ws):
    """The batch `b` has finished seeds 0 and 1, and waits in seed 2 until the function that is returned is called."""
    signals = ws.path.parent
    toy(ws)
    ws.write("five", "5")
    ws.write("s.sh", f"read s; if [ $s = 2 ]; then touch '{signals}/paused'\n"
                     f"until [ -e '{signals}/go' ]; do sleep 0.02; done; fi; cat \"$PWD/five\"\n")
    process = ws.start("batch", "--seeds", "0-5", "--jobs", 1, "--cmd", "sh s.sh", "--name", "b",
                       stderr=subprocess.PIPE)
    wait_until((signals / "paused").exists)

    def go_on(interrupt=False):
        if interrupt:
            os.killpg(process.pid, signal.SIGINT)
        (signals / "go").touch()
        return process.communicate()[1].decode(), process.returncode
    return go_on


def test_git_sees_none_of_our_files(ws):
    ws.run("git", "init", "-q")
    toy(ws)
    ws.write("results/mine.md", "")
    ws.ahc("run", 0, "--cmd", "echo log >&2; echo 5")
    ws.ahc("batch", "--cmd", "echo log >&2; echo 5")
    assert ws.run("git", "status", "--porcelain", "-uall").stdout == "?? ahc.toml\n?? results/mine.md\n"
    ws.run("git", "clean", "-fd", "-e", "ahc.toml")
    assert scores(ws) == [5, 5]


def test_a_tracked_database_gets_a_cure_that_works(ws):
    ws.run("git", "init", "-q")
    toy(ws)
    ws.ahc("batch", "--cmd", "echo 5")
    ws.run("git", "add", "-f", DATABASE)
    ws.run(*GIT, "commit", "-qm", "a")
    warning = ws.ahc("batch", "--cmd", "echo 6").stderr
    assert warning.count("git tracks") == 1
    ws.run("sh", "-c", warning.splitlines()[-1])
    assert ws.ahc("runs").stderr == ""


@pytest.mark.sanitized
@pytest.mark.parametrize("command",
                         [f"rm {DATABASE}", f"mv ../old.db {DATABASE}", f"rm {DATABASE}-wal", "rm -r results"])
def test_a_database_that_is_removed_or_replaced_is_rescued(ws, command):
    toy(ws)
    ws.ahc("batch", "--cmd", "echo 4", "--name", "a")
    shutil.copy(ws.path / DATABASE, ws.path.parent / "old.db")
    go_on = paused_batch(ws)
    ws.run("sh", "-c", command)
    said, status = go_on()
    assert status == 1 and "removed or replaced" in said and "Every finished case is saved" not in said
    assert "/ahc.db*" in (ws.path / "results/.gitignore").read_text()
    listed = ws.ahc("runs", "--names")
    assert listed.stdout in ("", "a\n") and "rescued" in listed.stderr
    [rescued] = ws.path.glob(DATABASE + ".rescued-*")
    rescued.replace(ws.path / DATABASE)
    assert (scores(ws, "a"), scores(ws, "b")) == ([4, 4], [5, 5])
    ws.ahc("resume", "b")
    assert scores(ws, "b") == [5] * 6


@pytest.mark.parametrize("is_older_copy", [True, False])
def test_a_database_that_is_overwritten_in_place_is_not_damaged_further(ws, is_older_copy):
    toy(ws)
    ws.ahc("batch", "--cmd", "echo 4", "--name", "a")
    for _ in range(4):
        ws.ahc("batch", "--cmd", "seq 99999 >&2; echo 4")
        ws.ahc("rm", "last")
    old = (ws.path / DATABASE).read_bytes()
    if is_older_copy:
        ws.ahc("batch", "--cmd", "seq 9999 >&2; echo 4")
    else:
        shutil.rmtree(ws.path / "results")
    go_on = paused_batch(ws)
    (ws.path / DATABASE).write_bytes(old)
    said, status = go_on()
    assert status == 1 and "overwritten" in said and "Every finished case is saved" not in said
    assert (ws.path / DATABASE).read_bytes() == old and ws.ahc("runs", "--names").stdout == "a\n"


def test_ctrl_c_does_not_promise_what_is_gone(ws):
    go_on = paused_batch(ws)
    (ws.path / DATABASE).unlink()
    said, _ = go_on(interrupt=True)
    assert "removed" in said and "saved" not in said


def test_a_run_that_is_removed_stops_its_batch(ws):
    go_on = paused_batch(ws)
    ws.ahc("rm", "b")
    assert "removed by another command" in go_on()[0]


@pytest.mark.parametrize("is_renamed", [True, False])
def test_a_workspace_that_goes_away_is_no_fault_of_the_solver(ws, is_renamed):
    go_on = paused_batch(ws)
    before = ws.path
    if is_renamed:
        ws.path = before.rename(before.parent / "moved")
    else:
        shutil.rmtree(ws.path / "results/work")
    said, status = go_on()
    assert status == 1 and "ahc resume b" in said and before.exists() != is_renamed
    assert [case["verdict"] for case in ws.cases()] == ["AC", "AC", "IE"]
    ws.ahc("resume", "b")
    assert scores(ws) == [5] * 6


def test_rm_and_prune_work_on_the_disk_that_a_batch_has_filled(ws):
    toy(ws, 'solver = "echo 5; yes | head -c 230000 >&2"')
    script = """mkdir disk; mount -t tmpfs -o size=40m none disk || exit 77
        cp ahc.toml disk; cd disk
        for name in a b; do ahc batch --seeds 0-29 --name $name > /dev/null || exit 1; done
        ahc batch --seeds 0-199 --name c && exit 1
        head -c 40M /dev/zero > filler 2> /dev/null; truncate -s -300K filler
        ahc prune a && rm filler && ahc rm b && ahc runs --names && stat -f -c %a ."""
    if ws.run("sh", "-c", "unshare -rm true", status=None).returncode != 0:
        pytest.skip("a small disk needs a mount namespace")
    done = ws.run("unshare", "-rm", "sh", "-c", script, status=None)
    if done.returncode == 77:
        pytest.skip("a small disk cannot be mounted")
    assert done.returncode == 0 and "is full" in done.stderr, done.stderr
    *names, free_pages = done.stdout.split()
    assert names == ["a", "c"] and int(free_pages) * 4096 > 12 << 20


@pytest.mark.sanitized
def test_prune_keeps_scores_and_spares_the_latest_and_the_best(ws):
    toy(ws)
    for name, score in [("best one", 9), ("old", 5), ("new", 6)]:
        ws.ahc("batch", "--name", name, "--cmd", f"echo {score}; yes | head -c 250000 >&2")
    table, size = ws.compare(), (ws.path / DATABASE).stat().st_size
    ws.ahc("prune", status=2)
    assert "of 1 run." in ws.ahc("prune", "--keep", 1).stderr
    assert ws.compare() == table and (ws.path / DATABASE).stat().st_size < size - 450_000
    assert [ws.ahc("show", name, 0, "--answer").stdout for name in ["best one", "new"]] == ["9\n", "6\n"]
    assert "Score = 5" in ws.ahc("show", "old", 0).stdout
    for words in [["show", "old", 0, "--answer"], ["vis", "old", 0], ["rescore", "old"]]:
        assert "pruned" in ws.ahc(*words, status=2).stderr
    ws.ahc("prune", "best")
    assert "were pruned" in ws.ahc("best", "--out", "kept").stderr
    assert (ws.path / "kept/0000.txt").read_text() == "6\n"


def test_prune_spares_the_best_answer_to_each_case(ws):
    toy(ws)
    for command in ["read s; echo $((s == 0 ? 12 : 1))", "echo 10", "echo 2"]:
        ws.ahc("batch", "--cmd", command)
    ws.ahc("prune", "--keep", 1)
    assert "pruned" in ws.ahc("show", 1, 1, "--answer", status=2).stderr
    assert "warning" not in ws.ahc("best", "--out", "kept").stderr
    assert [path.read_text() for path in sorted(ws.path.glob("kept/*"))] == ["12\n", "10\n"]


def test_other_commands_beside_a_batch_are_not_taken_for_a_loss(ws):
    toy(ws)
    for _ in range(3):
        ws.ahc("batch", "--cmd", "yes | head -c 250000 >&2; echo 4")
    go_on = paused_batch(ws)
    for words in [["runs"], ["prune", 1], ["prune", 1], ["rm", 2], ["batch", "--seeds", "0-29", "--run", 3]]:
        ws.ahc(*words)
    assert go_on()[1] == 0 and scores(ws, "b") == [5] * 6


def test_a_named_run_is_scored_again_with_its_plan_and_its_long_answers(ws):
    toy(ws)
    ws.write("score.sh", 'eval "$(cat "$HOME/rules")"; tail -n 1 "$1"\n')
    config = ws.path / "ahc.toml"
    config.write_text(config.read_text().replace("cat {answer}", "sh score.sh {answer}"))
    ws.env["HOME"] = str(ws.path)
    ws.write("rules", "exit 3")
    ws.ahc("batch", "--seeds", "0-3", "--jobs", 1, "--fail-fast", "--name", "a", "--cmd", "seq 300000", status=1)
    assert [case["verdict"] for case in ws.cases()] == ["WA"]
    ws.write("rules", "")
    said = ws.ahc("rescore", "a").stderr
    assert "3 cases left" in said and "excluded from the best scores" in said
    ws.ahc("resume", "a-rescored")
    assert scores(ws) == [300000] * 4


@pytest.mark.parametrize("folder", ["out", "err"])
def test_inputs_are_never_overwritten(ws, folder):
    toy(ws)
    files = [ws.write(f"{folder}/000{number}.txt", f"{number}\n") for number in range(3)]
    words = ["--jobs", 1, "--cmd", "echo log >&2; exit 1"]
    assert "the case's input" in ws.ahc("batch", "--inputs", folder, "--fail-fast", *words, status=1).stderr
    ws.ahc("resume", "last", status=1)
    config = ws.path / "ahc.toml"
    config.write_text(config.read_text().replace('generator = "echo {seed}"', f'inputs = "{folder}"'))
    ws.ahc("batch", *words, status=1)
    assert [file.read_text() for file in files] == ["0\n", "1\n", "2\n"]


def test_a_solver_may_be_named_out_and_an_unwritable_folder_stops_nothing(ws):
    toy(ws)
    ws.write("out", "#!/bin/sh\necho 5\n", executable=True)
    ws.ahc("batch", "--cmd", "./out")
    assert (ws.path / "toy-out/0001.txt").read_text() == "5\n"
    set_keys(ws, 'answers = "out/inside"')
    assert ws.ahc("batch", "--cmd", "./out").stderr.count("no more files") == 1


def test_ctrl_c_leaves_nothing_in_the_temporary_folder(ws):
    toy(ws)
    config = ws.path / "ahc.toml"
    config.write_text(config.read_text().replace("cat {answer}", f"touch '{ws.path}/scoring'; sleep 9; cat {{answer}}"))
    (temporary := ws.path.parent / "tmp").mkdir()
    ws.env["TMPDIR"] = str(temporary)
    process = ws.start("batch", "--cmd", "echo 5")
    wait_until((ws.path / "scoring").exists)
    assert list(temporary.iterdir())
    os.killpg(process.pid, signal.SIGINT)
    process.wait()
    wait_until(lambda: not list(temporary.iterdir()))


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_a_batch_that_ends_as_its_first_temporary_folder_appears_leaves_nothing(ws, ending):
    toy(ws)
    config = ws.path / "ahc.toml"
    config.write_text(config.read_text().replace("echo {seed}", "sleep 60; echo {seed}"))  # keeps its folder in sight
    (temporary := ws.path.parent / "tmp").mkdir()
    ws.env["TMPDIR"] = str(temporary)
    for _ in range(8):
        process = ws.start("batch", "--cmd", "echo 5")
        while not os.listdir(temporary):  # no pause: a worker starts within a millisecond
            assert process.poll() is None
        os.killpg(process.pid, ending)
        process.wait()
        wait_until(lambda: not os.listdir(temporary))
