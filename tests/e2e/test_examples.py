"""The worked examples, with their own judges."""
import shutil

import pytest
from conftest import ROOT
from contests import scores


@pytest.mark.parametrize("contest, work, least", [("ahc006", 30000, 20000), ("ahc015", 4000, 600000),
                                                  ("ahc021", 100000, 90000), ("ahc032", 200000, 78e9),
                                                  ("ahc044", 1000000, 995000)])
def test_an_example_scores_in_its_folder(ws, contest, work, least):
    for name in ["main.cpp", "judge.py", "ahc.toml"]:
        shutil.copy(ROOT / "solver/examples" / contest / name, ws.path)
    assert "warning:" not in ws.ahc("batch", "--seeds", "0-1", "--work", work, "--time-limit", 60).stderr
    assert min(scores(ws)) > least
    assert "WA" in ws.ahc("run", 0, "--cmd", "yes 50 | head -n 300", status=1).stderr
