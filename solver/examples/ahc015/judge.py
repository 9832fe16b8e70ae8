#!/usr/bin/env python3
"""A judge for AHC015 Halloween Candy. Usage: judge.py generate SEED | test SOLVER... <INPUT

Its inputs follow the contest's recipe, but are not those of the official generator for the same seed.
"""
import random
import subprocess
import sys

SIDE = 10
CELLS = SIDE * SIDE
# For each tilt: the cells of every line, from the wall that the candies roll to.
ROWS = [list(range(row * SIDE, (row + 1) * SIDE)) for row in range(SIDE)]
COLUMNS = [list(range(column, CELLS, SIDE)) for column in range(SIDE)]
LINES = {"L": ROWS, "R": [row[::-1] for row in ROWS], "F": COLUMNS, "B": [column[::-1] for column in COLUMNS]}


def generate(rng: random.Random) -> None:
    print(*(rng.randint(1, 3) for _ in range(CELLS)))
    for turn in range(CELLS):
        print(rng.randint(1, CELLS - turn))


def tilt(box: list[int], direction: str) -> None:
    for line in LINES[direction]:
        for cell, flavour in zip(line, sorted((box[cell] for cell in line), key=lambda flavour: flavour == 0)):
            box[cell] = flavour


def score(box: list[int]) -> int:
    lump_of = [{cell} for cell in range(CELLS)]
    for line in ROWS + COLUMNS:
        for cell, neighbour in zip(line, line[1:]):
            if box[cell] == box[neighbour]:
                lump = lump_of[cell] | lump_of[neighbour]
                for member in lump:
                    lump_of[member] = lump
    return int(10**6 * sum(map(len, lump_of)) / sum(box.count(flavour)**2 for flavour in (1, 2, 3)) + 0.5)


def test(case: list[int], command: list[str]) -> int:
    box = [0] * CELLS
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as solver:
        assert solver.stdin and solver.stdout
        print(*case[:CELLS], file=solver.stdin)
        for turn, (flavour, place) in enumerate(zip(case[:CELLS], case[CELLS:]), start=1):
            box[[cell for cell in range(CELLS) if box[cell] == 0][place - 1]] = flavour
            print(place, file=solver.stdin)
            direction = solver.stdout.readline().strip()
            if direction not in LINES:
                solver.kill()
                sys.exit(f"turn {turn}: {direction!r} is no tilt")
            print(direction)
            tilt(box, direction)
    return score(box)


if sys.argv[1] == "generate":
    generate(random.Random(int(sys.argv[2])))
else:
    print("Score =", test([int(word) for word in sys.stdin.read().split()], sys.argv[2:]), file=sys.stderr)
