"""No file of the user's is lost, changed or leaked. The solvers are random, and a shell is the naive version."""
import os
import random
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest
from contests import scores, toy
from test_verdicts import wait_until

CASES = 8
SAVED_NAMES = ["best.txt", "log.csv", "state", "data/table.txt", "new/note.md"]
NAMES = ["0007.txt", ".hidden", "data/frame1200.svg", *SAVED_NAMES]
TRIALS = range(int(os.environ.get("LAW_TRIALS", 6)))


def random_step(rng, names, mark):
    one, other = rng.sample(names, 2)
    return rng.choice([f"echo {mark} > {one}", f"echo {mark} >> {one}", f"mv {one} {other}", f"ln {one} {other}",
                       f"ln -s {one} {other}", f"rm {one}", f"echo {mark} > tmp; mv tmp {one}", "mkdir new",
                       "rm -r data", f"cat {one} {other} | cksum >> sums"]) + " 2>/dev/null"


def write_random_solver(ws, rng, names=NAMES):
    """Before a case for which there is a file in ../gates, it waits until that file is removed."""
    gates = ws.path.parent / "gates"
    gates.mkdir()
    cases = "".join(f"{seed}) {'; '.join(random_step(rng, names, f'{seed}.{step}') for step in range(4))};;\n"
                    for seed in range(CASES))
    ws.write("lib/version.sh", "VERSION=1\n")
    ws.write("solver.sh", f"read seed\nwhile [ -e '{gates}'/$seed ]; do : > '{gates}'/waiting; sleep 0.02; done\n"
                          f". lib/version.sh\ncase $seed in\n{cases}esac\necho $seed > mark-$seed\necho $VERSION\n")
    ws.write("plot.py", "")
    for name in rng.sample(names[:-1], 4):
        ws.write(name, f"the user's {name}\n")
    toy(ws, 'solver = "sh solver.sh"')
    return gates


def files_in(folder):
    """What a user would see, apart from ahc's own folders."""
    seen = {}
    for path in folder.rglob("*"):
        name = path.relative_to(folder)
        if name.parts[0] not in ("results", "out", "err"):
            seen[name] = os.readlink(path) if path.is_symlink() else path.is_dir() or path.read_bytes()
    return seen


def start_batch(ws, jobs):
    return ws.start("batch", "--name", "a", "--seeds", f"0-{CASES - 1}", "--jobs", jobs)


@pytest.mark.parametrize("trial", TRIALS)
def test_a_batch_leaves_the_workspace_as_a_shell_would(ws, trial):
    rng = random.Random(trial)
    gates = write_random_solver(ws, rng)
    twin = shutil.copytree(ws.path, ws.path.parent / "twin")
    paused, edited = rng.randrange(CASES), rng.choice([name for name in NAMES if "/" not in name])

    def save_in(folder):
        (folder / "saved~").write_text("the user's edit\n")
        (folder / "saved~").replace(folder / edited)

    for seed in range(CASES):
        if seed == paused:
            save_in(twin)
        ws.run("sh", "solver.sh", stdin=f"{seed}\n", cwd=twin)

    (gates / str(paused)).touch()
    batch = start_batch(ws, 1)
    wait_until((gates / "waiting").exists)
    save_in(ws.path)
    if how := rng.choice([None, signal.SIGINT, signal.SIGKILL]):
        os.killpg(batch.pid, how)
        batch.wait()
        wait_until(lambda: not list(ws.path.glob("results/work/*/*/input")))  # the worker has ended its solver
    (gates / str(paused)).unlink()
    assert (ws.start("resume", "a") if how else batch).wait() == 0
    assert files_in(ws.path) == files_in(twin)
    assert not list(ws.path.glob("results/copies/[0-9]*"))


@pytest.mark.parametrize("trial", TRIALS)
def test_after_an_edit_all_cases_use_the_old_code_and_no_write_is_lost(ws, trial):
    rng = random.Random(trial)
    gates = write_random_solver(ws, rng)
    paused = rng.randrange(CASES)
    (gates / str(paused)).touch()
    bystander = ws.write("notes/mine.txt", "mine")
    written = bystander.stat().st_mtime_ns
    batch = start_batch(ws, rng.choice([1, 2]))
    wait_until((gates / "waiting").exists)
    before = (ws.path / "lib/version.sh").stat()
    ws.write("lib/version.sh", "VERSION=2\n")
    os.utime(ws.path / "lib/version.sh", ns=(before.st_atime_ns, before.st_mtime_ns))
    (gates / str(paused)).unlink()
    time.sleep(rng.uniform(0, 0.06))
    os.killpg(batch.pid, rng.choice([signal.SIGCONT, signal.SIGINT, signal.SIGKILL]))
    batch.wait()
    ws.ahc("resume", "a")
    assert scores(ws, "a") == [1] * CASES
    assert {path.name for path in ws.path.rglob("mark-*")} == {f"mark-{seed}" for seed in range(CASES)}
    assert (bystander.read_text(), bystander.stat().st_mtime_ns) == ("mine", written)
    assert (ws.path / "lib/version.sh").read_text() == "VERSION=2\n"


@pytest.mark.parametrize("trial", TRIALS)
def test_an_old_run_does_in_its_copy_what_it_did_then(ws, trial):
    write_random_solver(ws, random.Random(trial), SAVED_NAMES)
    at_first = files_in(ws.path)
    assert start_batch(ws, 1).wait() == 0
    written = {name: content for name, content in files_in(ws.path).items()
               if content is not True and at_first.get(name) != content}
    ws.write("lib/version.sh", "VERSION=2\n")
    for folder in ["new", "data"]:  # a copy has today's folders
        shutil.rmtree(ws.path / folder, ignore_errors=True)
    today = files_in(ws.path)
    said = ws.ahc("batch", "--run", "a", "--seeds", f"0-{CASES - 1}", "--jobs", 1).stderr
    assert scores(ws) == [1] * CASES and files_in(ws.path) == today
    kept = files_in(ws.path / said.split("private copy are in ")[1].splitlines()[0])
    assert written.items() <= kept.items()


def saved_files(ws):
    with closing(sqlite3.connect(ws.path / "results/ahc.db")) as database:
        return set(database.execute("SELECT role, path FROM snapshot_files JOIN run_snapshots USING (snapshot) "
                                    "WHERE run_id = (SELECT max(id) FROM runs) AND role != 'library'"))


def test_what_is_saved_and_linked_depends_on_no_word_and_no_count(ws):
    toy(ws, 'build = "g++ main.cpp -o main"', 'solver = "./main"')
    ws.write("main.cpp", "no C++")
    ws.write("lib/part.py", "VALUE = 1\n")
    ws.write("lib/table.txt", "10")
    ws.write("lib/frame1000.svg", "")
    ws.write("other.sh", "")
    source = "from lib.part import VALUE\nprint(VALUE + int(open('lib/table.txt').read()))\n"
    seen = []
    for words, crowd in [("", 0), ("cargo = 1  # cmake ./main other.sh main.cpp\n", 6000)]:
        ws.write("main.py", words + source)
        for number in range(crowd):
            ws.write(f"{'lib/' * (number % 2)}frame{number + 1001}.svg", "")
        assert "saved" not in ws.ahc("batch", "--cmd", "python3 -B main.py").stderr
        seen.append((saved_files(ws), ws.ahc("run", 0, "--run", "last").stdout))
    assert seen[0] == seen[1] and seen[0][1] == "11\n" and ("module", "lib/part.py") in seen[0][0]


@pytest.mark.parametrize("git", ["here", "above", "above, and another user's", "nowhere"])
def test_a_private_file_is_saved_only_if_it_is_named_or_compiled(ws, git):
    if git != "nowhere":
        ws.run("git", "init", "-q", "." if git == "here" else "..")
    ws.run("git", "init", "-q", "nested")
    if "another" in git:
        ws.env["GIT_TEST_ASSUME_DIFFERENT_OWNER"] = "1"
    ws.write("../.gitignore" if "above" in git else ".gitignore", "submit.sh\nbin/\nnamed.txt\n")
    ws.write("nested/.gitignore", "key.py\n")
    private = ["submit.sh", ".env", ".config/login.py", "bin/key.txt", "nested/key.py", "own.py", "closed/key.py"]
    for name in private:
        ws.write(name, "a-secret")
    (ws.path / "own.py").chmod(0o600)
    (ws.path / "closed").chmod(0o700)
    (ws.path / "shortcut.sh").symlink_to("submit.sh")
    (ws.path / "outside.sh").symlink_to(ws.write("../.keys/key.sh", "a-secret"))
    (ws.path / "outside.txt").symlink_to(ws.write("../closed/key.txt", "a-secret"))
    (ws.path / "../closed").chmod(0o700)
    for name in ["named.txt", ".frozen", "bin/Part.class"]:
        ws.write(name, "")
    ws.write("main.py", "print(1)  # submit.sh own.py key\n").chmod(0o600)
    toy(ws, 'solver = "python3 main.py named.txt"', 'freeze = [".frozen"]')
    ws.ahc("batch")
    assert {path for role, path in saved_files(ws) if role != "link"} == {
        "ahc.toml", "main.py", "named.txt", ".frozen", "bin/Part.class"}
    ws.write("submit.sh", "a-secret again")
    assert "a-secret" not in ws.ahc("diff", "last").stdout
    assert subprocess.run(["grep", "-rq", "a-secret", ws.path / "results"]).returncode == 1


def files_sent_to_a_host(ws):
    ws.put_on_path("parallel", "echo GNU parallel 20221122")
    ws.put_on_path("ssh", f"cat > /dev/null; echo ready '{ws.path.parent}/host'")
    ws.put_on_path("rsync", 'for word; do [ ! -d "$word" ] || find "$word" -type f; done > ../sent; exit 1')
    ws.ahc("batch", "--hosts", "box.invalid", status=2)
    names = {line.rsplit("/", 1)[1] for line in (ws.path / "../sent").read_text().splitlines()}
    return names - {"ahc-worker", "ahc-chunk", "ahc-clock.so"}


def test_a_host_gets_only_code_in_the_solvers_language(ws):
    toy(ws, 'solver = "python3 main.py"', 'freeze = ["table.txt"]')
    for name in ["main.py", "lib/part.py", "table.txt", "notes.md", "deploy.sh", "main.cpp", ".secret.py"]:
        ws.write(name, "")
    assert files_sent_to_a_host(ws) == {"main.py", "part.py", "table.txt"}


def test_a_host_gets_only_the_programs_that_a_script_names(ws):
    toy(ws, 'solver = "sh main.sh"')
    ws.write("main.sh", "build/wanted\n")
    for name in ["build/wanted", "build/unrelated", ".private/tool"]:
        ws.write(name, b"\x7fELF\0", executable=True)
    assert files_sent_to_a_host(ws) == {"main.sh", "wanted"}
