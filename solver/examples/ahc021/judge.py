#!/usr/bin/env python3
"""A judge for AHC021 Pyramid Sorting. Usage: judge.py generate SEED | score INPUT ANSWER

Its inputs follow the contest's recipe, but are not those of the official generator for the same seed.
"""
import random
import sys
from pathlib import Path

ROWS, MOST_SWAPS = 30, 10000
CELLS = [(row, column) for row in range(ROWS) for column in range(row + 1)]
STEPS = {(0, 1), (0, -1), (1, 0), (1, 1), (-1, 0), (-1, -1)}


def generate(rng: random.Random) -> None:
    balls = iter(rng.sample(range(len(CELLS)), len(CELLS)))
    for row in range(ROWS):
        print(*(next(balls) for _ in range(row + 1)))


def score(case: list[int], answer: list[int]) -> int:
    balls = dict(zip(CELLS, case))
    if not answer or answer[0] > MOST_SWAPS or len(answer) != 1 + 4 * answer[0]:
        sys.exit(f"the answer must be a count of at most {MOST_SWAPS}, and four numbers for each swap")
    for one, other in zip(zip(answer[1::4], answer[2::4]), zip(answer[3::4], answer[4::4])):
        if one not in balls or other not in balls or (one[0] - other[0], one[1] - other[1]) not in STEPS:
            sys.exit(f"{one} and {other} are not neighbours")
        balls[one], balls[other] = balls[other], balls[one]
    wrong = sum(balls[row, column] > balls[row + 1, column + side] for row, column in CELLS[:-ROWS] for side in (0, 1))
    return 50000 - 50 * wrong if wrong else 100000 - 5 * answer[0]


if sys.argv[1] == "generate":
    generate(random.Random(int(sys.argv[2])))
else:
    print("Score =", score(*([int(word) for word in Path(file).read_text().split()] for file in sys.argv[2:])))
