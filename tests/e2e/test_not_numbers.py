"""Words that look like numbers and are none: Python's NaN, and the rows of a grid."""
import pytest
from contests import TOOLS, toy, write_tools


@pytest.mark.sanitized
def test_psytesters_nan_and_infinity_are_imported(ws):
    toy(ws)
    ws.write("a.res", '{"id": 0, "score": 10, "z": NaN, "note": "a \\"NaN\\" \\\\", "Infinity": -Infinity}\n'
                      '{"id": 1, "score": 20, "z": 1.5}\n{"id": 2, "score": NaN, "z": Infinity}\n'
                      '{"id": 3, "score": Infinity}\n{"id": 4, "score": -Infinity}\n')
    ws.ahc("import", "a.res")
    cases = ws.cases("a")
    assert list(cases[0]["data"].items()) == [("z", "NaN"), ("note", 'a "NaN" \\'), ("Infinity", "-Infinity")]
    assert [case["verdict"] for case in cases] == ["AC", "AC", "WA", "WA", "WA"]
    assert cases[2]["message"] == "a score of NaN" and ws.compare("a")["runs"][0]["data"] == {"z": 1.5}
    ws.write("b.res", '{"id": 0, "score": NaN}\n{"id": 1, "score": NaNa}\n')
    assert "b.res:2: this is not JSON" in ws.ahc("import", "b.res", status=2).stderr


@pytest.mark.parametrize("text, features", [("436" * 10 + "\n1\n", None), ("0110\n1\n", None),
                                            ("4361\n1234\n7777\n", None), ("0 0110 7\n", '["x1", "_", "x3"]'),
                                            ("100\n200\n", '["x1"]'), (f"{10 ** 18} 0.5\n", '["x1", "x2"]')])
def test_init_names_no_row_of_a_grid(ws, text, features):
    write_tools(ws)
    (ws.path / TOOLS / "target/release/gen").unlink()
    for seed in range(2):
        ws.write(f"{TOOLS}/in/000{seed}.txt", text)
    ws.ahc("init", "demo", "--tools", TOOLS, "--objective", "max", "--bare", status=None)
    named = [line for line in (ws.path / "ahc.toml").read_text().splitlines() if line.startswith("features")]
    assert [line.partition("#")[0].strip() for line in named] == ([f"features = {features}"] if features else [])


def test_a_row_that_ahc_toml_names_is_left_out_with_a_warning(ws):
    toy(ws, 'features = ["x1", "x2", "N"]')
    config = ws.path / "ahc.toml"
    config.write_text(config.read_text().replace("echo {seed}", f"echo {'436' * 10} 011 {{seed}}"))
    assert ws.ahc("batch", "--cmd", "echo 5").stderr.count("is a row of digits") == 1
    assert [case["features"] for case in ws.cases()] == [{"N": 0}, {"N": 1}]
