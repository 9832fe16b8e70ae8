"""A name that cannot be right stops a command, and one that cannot be checked gets a warning."""
import pytest
from contests import set_keys, toy

LISTS_ONE = """\
[ -z "$AHC_LIST" ] || exec echo '{"strict": false, "strategies": [{"name": "anneal", "summary": "", "parameters": [
  {"key": "width", "type": "integer", "default": 1, "min": 1, "max": 9, "log": false, "meaning": ""}]}]}'
echo 5
"""
COMMANDS = [["run", 0], ["batch"], ["duel", "--max-seeds", 1, "--cmd", "echo 1"],
            ["tune", "--trials", 1, "--fresh", 0, "--space", "width=1..9"]]


def warnings_of(done):
    return [line for line in done.stderr.splitlines() if "no listing" in line]


@pytest.mark.parametrize("words", COMMANDS)
def test_a_listing_rules_out_other_names(ws, words):
    toy(ws, 'solver = "sh main.sh"')
    ws.write("main.sh", LISTS_ONE)
    assert "unknown strategy 'beam' (known: anneal)" in ws.ahc(*words, "--strategy", "beam", status=2).stderr
    assert "did you mean 'width'" in ws.ahc(*words, "--cmd", "sh ./main.sh", "--param", "widht=2", status=2).stderr
    assert not warnings_of(ws.ahc(*words, "--cmd", "sh ./main.sh", "--param", "width=2"))
    set_keys(ws, 'strategy = "beam"')
    assert "unknown strategy 'beam'" in ws.ahc("batch", status=2).stderr


@pytest.mark.parametrize("words", COMMANDS)
def test_one_warning_names_all_that_is_unchecked(ws, words):
    toy(ws, 'solver = "echo 5"')
    [warning] = warnings_of(ws.ahc(*words, "--strategy", "baem", "--param", "a=1", "--param", "b=2"))
    assert "AHC_PARAM_a, AHC_PARAM_b" in warning and "AHC_STRATEGY=baem" in warning
    assert ("AHC_PARAM_width" in warning) == ("tune" in words)


def test_a_run_is_repeated_without_a_warning(ws):
    toy(ws, 'solver = "echo 5"')
    assert not warnings_of(ws.ahc("batch"))
    assert len(warnings_of(ws.ahc("batch", "--strategy", "x", "--param", "a=1,2"))) == 1
    assert not warnings_of(ws.ahc("batch", "--run", "last"))


@pytest.mark.parametrize("config", [None, "", "jobs = 1\n"])
def test_a_solver_or_results_of_the_user_need_a_problem(ws, config):
    if config is not None:
        ws.write("ahc.toml", config)
    ws.write("result_1.json", "{}")
    for words in [*([*words, "--cmd", "true"] for words in COMMANDS), ["import", "result_1.json"]]:
        assert "needs a problem" in ws.ahc(*words, status=2).stderr
    assert not (ws.path / "results/ahc.db").exists()
    ws.ahc("run", "tiles", 0, "--cmd", "echo")
    ws.ahc("run", 0, "--strategy", "greedy")
