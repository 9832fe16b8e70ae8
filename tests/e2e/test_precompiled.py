"""The precompiled header makes a build quicker, and never makes another program."""
import pytest
from conftest import ROOT
from contests import scores, toy

FLAGS = "-std=c++20 -O1"
MAIN = 'int main() { std::printf("%d", VALUE); }\n'


@pytest.fixture(autouse=True)
def own_cache(ws, tmp_path):
    ws.env["XDG_CACHE_HOME"] = str(tmp_path / "my cache")


def use(ws, source, flags=""):
    toy(ws, f"build = 'g++ {FLAGS} {flags} -H -I\"$AHC_LIBRARY\" main.cpp'", 'solver = "./a.out"')
    ws.write("main.cpp", source)


def build(ws):
    """The score, and whether GCC says that it used a precompiled header."""
    errors = ws.ahc("batch", "--seeds", 0).stderr
    return scores(ws)[0], "\n! " in errors


@pytest.mark.parametrize("head, is_used", [
    ('#include <cstdio>\n#include "ahc.hpp"\n#include <cstdio>\n#define VALUE 7\n#include <cstdio>\n', True),
    ('\ufeff// a\r\n/* #include <x> */\r\n# include "ahc.hpp" // b\r\n#define VALUE 7\r\n#include "ahc.hpp"\r\n', True),
    ('#include <cstdio>\n#define NDEBUG\n#include <cassert>\n#define VALUE (assert(false), 7)\n', True),
    ('#pragma GCC optimize("O3")\n#include <cstdio>\n#define VALUE 7\n', False),
    ('#define _GLIBCXX_DEBUG\n#include <cstdio>\n#define VALUE 7\n', False),
    ('#include <cstdio>\n// \\\n#include <cerrno>\n#define VALUE 7\n#ifdef EDOM\n#error\n#endif\n', True)])
def test_the_program_is_that_of_the_plain_command(ws, head, is_used):
    use(ws, head + MAIN)
    assert build(ws) == (7, is_used)
    ws.run("g++", *FLAGS.split(), "-I", ROOT / "solver", "main.cpp", "-o", "plain")
    code = [ws.run("objdump", "-d", "--no-addresses", name).stdout.replace(name, "") for name in ["a.out", "plain"]]
    assert code[0] == code[1]


def test_an_edit_keeps_it_and_the_snapshot_holds_its_headers(ws, tmp_path):
    use(ws, '#include "ahc.hpp"\n#define VALUE 1\n' + MAIN)
    build(ws)
    [header] = tmp_path.rglob("*.gch")
    made = header.stat().st_mtime_ns
    ws.write("main.cpp", '#include "ahc.hpp"\n#define VALUE 2\n' + MAIN)
    assert build(ws) == (2, True) and header.stat().st_mtime_ns == made
    ws.ahc("source", "last", "--out", tmp_path / "restored")
    names = [path.name for path in (tmp_path / "restored").rglob("*.hpp")]
    assert "annealing_loop.hpp" in names and names.count("ahc.hpp") == 1 and "includes.hpp" not in names
    assert "building" not in ws.ahc("batch", "--seeds", 0).stderr


def test_the_users_headers_are_never_stale(ws):
    use(ws, '#include <cstdio>\n#include "mine.hpp"\n#include "mine.hpp"\n' + MAIN, "-Ilib")
    for value in [3, 4]:
        ws.write("lib/mine.hpp", f"#ifdef SEEN\n#define VALUE {value}\n#endif\n#define SEEN\n")
        assert build(ws) == (value, True)


def test_a_header_that_changes_or_is_hidden_is_read_again(ws):
    use(ws, '#include "core/budget.hpp"\n#include <cstdio>\n#ifndef VALUE\n#define VALUE 1\n#endif\n' + MAIN, "-Ilib")
    assert build(ws) == (1, True)
    timer = (ROOT / "solver/core/timer.hpp").read_text()
    for value in [2, 3]:
        ws.write("lib/core/timer.hpp", f"{timer}#define VALUE {value}\n")
        ws.write("main.cpp", (ws.path / "main.cpp").read_text() + "\n")
        assert build(ws) == (value, True)


def test_a_cache_that_cannot_be_written_only_costs_time(ws, tmp_path):
    (tmp_path / "my cache").write_text("a file")
    use(ws, "#include <cstdio>\n#define VALUE 5\n" + MAIN)
    assert build(ws) == (5, False)


def test_only_the_latest_are_kept(ws, tmp_path):
    for value in range(1, 9):
        use(ws, "#include <cstdio>\n" + MAIN, f"-DVALUE={value}")
        assert build(ws) == (value, True)
    assert len(list(tmp_path.rglob("*.gch"))) == 6


@pytest.mark.parametrize("damage", [lambda data: data[:len(data) // 2], lambda data: data[:9000].ljust(len(data))])
def test_a_damaged_one_is_made_again(ws, tmp_path, damage):
    use(ws, "#include <cstdio>\n#define VALUE 1\n" + MAIN)
    build(ws)
    [header] = tmp_path.rglob("*.gch")
    header.write_bytes(damage(header.read_bytes()))
    ws.write("main.cpp", "#include <cstdio>\n#define VALUE 2\n" + MAIN)
    assert build(ws) == (2, True)
