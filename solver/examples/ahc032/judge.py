#!/usr/bin/env python3
"""A judge for AHC032 Mod Stamp. Usage: judge.py generate SEED | score INPUT ANSWER

Its inputs follow the contest's recipe, but are not those of the official generator for the same seed.
"""
import random
import sys
from pathlib import Path

MOD, SIDE, STAMPS, PRESSES = 998244353, 9, 20, 81


def generate(rng: random.Random) -> None:
    print(SIDE, STAMPS, PRESSES)
    for width in [SIDE] * SIDE + [3] * (3 * STAMPS):
        print(*(rng.randrange(MOD) for _ in range(width)))


def score(case: list[int], answer: list[int]) -> int:
    board, stamps = case[3:3 + SIDE * SIDE], case[3 + SIDE * SIDE:]
    if not answer or answer[0] > PRESSES or len(answer) != 1 + 3 * answer[0]:
        sys.exit(f"the answer must be a count of at most {PRESSES}, and three numbers for each press")
    for stamp, row, column in zip(answer[1::3], answer[2::3], answer[3::3]):
        if not (0 <= stamp < STAMPS and 0 <= row <= SIDE - 3 and 0 <= column <= SIDE - 3):
            sys.exit(f"stamp {stamp} cannot be pressed at {row} {column}")
        for part in range(9):
            board[(row + part // 3) * SIDE + column + part % 3] += stamps[9 * stamp + part]
    return sum(cell % MOD for cell in board)


if sys.argv[1] == "generate":
    generate(random.Random(int(sys.argv[2])))
else:
    print("Score =", score(*([int(word) for word in Path(file).read_text().split()] for file in sys.argv[2:])))
