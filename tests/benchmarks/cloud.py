#!/usr/bin/env python3
"""Measures what `--cloud` costs on this machine, and prints a Markdown table. Lithops' Lambda handler runs here, with
MinIO on loopback, so there is no real network. Usage: tests/benchmarks/cloud.py [BIN]"""
import json
import os
import tempfile
from pathlib import Path

from hosts import CASES, Cost, batch  # it also makes the tests' modules importable
from loopback_store import ROOT, LoopbackStore

CHUNKS = 100
FEW_CHUNKS = 20
WORKERS = 500
CHUNK_SECONDS = 10  # the time limit decides how many cases fit into a chunk


def uploaded_bytes(calls: Path) -> int:
    """Of the chunks that were too large to travel with their calls."""
    ranges = [json.loads(call.read_text()).get("data_byte_ranges", []) for call in calls.glob("*.json")]
    return sum(last - first + 1 for of_call in ranges for first, last in of_call)


def report(folder: Path) -> None:
    def in_chunks(cases: int, chunks: int) -> Cost:
        return batch(folder, cases, "./walk", ["--cloud", "aws_lambda", "--jobs", "4", "--no-best"],
                     time_limit=CHUNK_SECONDS * chunks / cases)

    batch(folder, CASES, "./walk", [])  # generates the inputs
    in_chunks(1, 1)  # deploys
    single, by_chunk = in_chunks(1, 1), in_chunks(CHUNKS, CHUNKS)
    uploaded_before = uploaded_bytes(folder.parent)
    by_case = in_chunks(CASES, FEW_CHUNKS)
    per_call = (by_chunk.cpu_seconds - single.cpu_seconds) / (CHUNKS - 1)
    per_case = (by_case.cpu_seconds - single.cpu_seconds - (FEW_CHUNKS - 1) * per_call) / (CASES - FEW_CHUNKS)
    print("| What | Measured |\n|---|--:|")
    print(f"| A batch of one case | {single.seconds:.1f} s |")
    print(f"| CPU time here for one more chunk | {(per_call - per_case) * 1e3:.1f} ms |")
    print(f"| CPU time here to send, score and save one more case | {per_case * 1e3:.1f} ms |")
    print(f"| The same for {CASES} cases in {WORKERS} chunks | "
          f"{WORKERS * (per_call - per_case) + CASES * per_case:.1f} s |")
    print(f"| Their inputs, as uploaded | {(uploaded_bytes(folder.parent) - uploaded_before) / 1e6:.1f} MB |")


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        store = LoopbackStore(Path(name, "store"))
        os.environ.setdefault("XDG_CACHE_HOME", str(Path.home() / ".cache"))
        os.environ.update(LITHOPS_CONFIG=json.dumps(store.configuration()), STAND_IN_LAMBDA=name,
                          PYTHONPATH=str(ROOT / "tests/fixtures/stand_in_lambda"))
        folder = Path(name, "workspace")
        folder.mkdir()
        (folder / "walk").write_text("#!/bin/sh\necho\n")
        (folder / "walk").chmod(0o755)
        try:
            report(folder)
        finally:
            store.kill()


if __name__ == "__main__":
    main()
