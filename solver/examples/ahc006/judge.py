#!/usr/bin/env python3
"""A judge for AHC006 Food Delivery. Usage: judge.py generate SEED | score INPUT ANSWER

Its inputs follow the contest's recipe, but are not those of the official generator for the same seed.
"""
import random
import sys
from pathlib import Path

ORDERS, WANTED, SIDE, OFFICE = 1000, 50, 800, (400, 400)
Point = tuple[int, int]


def distance(a: Point, b: Point) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def generate(rng: random.Random) -> None:
    printed = 0
    while printed < ORDERS:
        a, b, c, d = (rng.randint(0, SIDE) for _ in range(4))
        if distance((a, b), (c, d)) >= 100:
            print(a, b, c, d)
            printed += 1


def points_in(numbers: list[int]) -> list[Point]:
    return list(zip(numbers[::2], numbers[1::2]))


def score(case: list[int], answer: list[int]) -> int:
    places = points_in(case)
    chosen, route = answer[1:WANTED + 1], points_in(answer[WANTED + 2:])
    if answer[:1] != [WANTED] or len(set(chosen) & set(range(1, ORDERS + 1))) != WANTED:
        sys.exit(f"the answer must begin with {WANTED} different orders")
    if not route or len(answer) != WANTED + 2 + 2 * answer[WANTED + 1] or not route[0] == route[-1] == OFFICE:
        sys.exit("the route must have its stated length, and begin and end at the office")
    if not all(0 <= coordinate <= SIDE for point in route for coordinate in point):
        sys.exit("the route leaves the town")
    for order in chosen:
        restaurant, customer = places[2 * order - 2:2 * order]
        if restaurant not in route or customer not in route[route.index(restaurant):]:
            sys.exit(f"order {order} is not delivered")
    return int(10**8 / (1000 + sum(map(distance, route, route[1:]))) + 0.5)


if sys.argv[1] == "generate":
    generate(random.Random(int(sys.argv[2])))
else:
    print("Score =", score(*([int(word) for word in Path(file).read_text().split()] for file in sys.argv[2:])))
