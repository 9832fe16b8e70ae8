"""Solvers whose best parameters are known. An input is `N M junk`, and the answer is its own score.

As a program, its arguments are a shape, and 1 if the best values depend on the input, or else 0.
"""
import math
import os
import random
import sys

NOISE = 0.01
COUNTS = {"powers": 6, "twenty": 20, "jumps": 4, "lopsided": 4, "corners": 5, "cliff": 2}


def best_logs(shape: str, n: float, m: float) -> list[float]:
    size, other = math.log(n / 80), math.log(m / 9)
    shifts = [0.8 * size - 0.5 * other, -0.6 * size, 0.7 * other, 0.4 * size + 0.4 * other, -0.9 * size, 0.5 * size]
    if shape == "jumps":
        shifts = [2.0 * (m < 5), -1.5 * (n >= 120), 0.7 * size + 1.2 * (m > 12)]
    shifts += [0] * COUNTS[shape]
    return [3.5 + index * 7 % 10 / 3.5 + shifts[index] for index in range(COUNTS[shape])]


def loss(shape: str, index: int, offset: float) -> float:
    """Of one parameter, by the logarithm of its value over its best value."""
    bend = 0.003 + index * 3 % 7 / 1000
    if shape == "lopsided":
        return 2 * bend * (math.exp(1.5 * offset) - 1 - 1.5 * offset)
    if shape == "corners":
        return 2 * bend * abs(offset)
    if shape == "cliff" and index == 0:  # more is better, until the solver fails
        return -0.02 * offset if offset <= 0 else 50
    return bend * offset**2


def main() -> None:
    shape, depends = sys.argv[1], sys.argv[2] == "1"
    n, m, _ = map(float, input().split())
    bests = best_logs(shape, n, m) if depends else best_logs(shape, 80, 9)
    lost = sum(loss(shape, index, math.log(float(os.environ[f"AHC_PARAM_p{index:02}"])) - best)
               for index, best in enumerate(bests))
    noise = NOISE if os.environ.get("AHC_PARAM_noise") != "no" else 0
    print(round(1e9 * math.exp(-lost) * random.gauss(1, noise)))


if __name__ == "__main__":
    main()
