#!/usr/bin/env python3
"""A judge for AHC044 Cleaning Up. Usage: judge.py generate SEED | score INPUT ANSWER

Its inputs follow the contest's recipe, but are not those of the official generator for the same seed.
"""
import random
import sys
from pathlib import Path

PEOPLE, WEEKS, LARGEST_TARGET = 100, 500_000, 10_000


def generate(rng: random.Random) -> None:
    targets: list[int] = []
    while not 0 <= WEEKS - sum(targets) <= LARGEST_TARGET:
        targets = [rng.randint(0, LARGEST_TARGET) for _ in range(PEOPLE - 1)]
    print(PEOPLE, WEEKS)
    print(*targets, WEEKS - sum(targets))


def score(case: list[int], answer: list[int]) -> int:
    if len(answer) != 2 * PEOPLE or not all(0 <= person < PEOPLE for person in answer):
        sys.exit(f"the answer must be {PEOPLE} pairs of numbers from 0 to {PEOPLE - 1}")
    visits, person = [0] * PEOPLE, 0
    for _ in range(WEEKS):
        visits[person] += 1
        person = answer[2 * person + (visits[person] % 2 == 0)]
    return 2 * WEEKS - sum(abs(count - target) for count, target in zip(visits, case[2:]))


if sys.argv[1] == "generate":
    generate(random.Random(int(sys.argv[2])))
else:
    print("Score =", score(*([int(word) for word in Path(file).read_text().split()] for file in sys.argv[2:])))
