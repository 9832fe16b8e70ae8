"""Tuning by local regression. Each input is run a few times, with random values around the present formulas.

The runs of one input are compared only with each other, so inputs may differ in any way. A parabola for each
parameter is fitted to the recent runs. Its slope on each input tells where that input's best value lies, and the
formulas move there.
"""
import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from formulas import TINY, Array, Axis, Formula, Term, TermChooser, basis, column, features_in, least_squares, positions

Name = tuple[Any, ...]  # of a column: its kind, its parameter, and perhaps more

WIDEST_SPREAD = 0.2
NARROWEST_SPREAD = 0.004
LONGEST_STEP = 1.5  # in spreads
MOST_COUPLED = 8  # with more parameters, their pairs are too many to measure


@dataclass
class Runs:
    """A row for each input, and then a column for each of its runs."""
    features: Array
    weights: Array  # what the input counts for in the metric
    is_near: Array  # its runs have almost the same values, so they show the noise alone
    worths: Array  # the gain over the input's best run, as a share of the score
    positions: dict[str, Array]
    options: dict[str, Array]  # of the parameters that are choices
    wanted: dict[str, Array]  # where the formulas lie, while constants are tuned


@dataclass
class Estimate:
    formulas: dict[str, Formula]
    spreads: dict[str, float]  # how far the tried positions lie from the formula's
    choices: dict[str, str]


def centred(values: Array) -> Array:
    return values - values.mean(axis=1, keepdims=True)


def without_outliers(worths: Array) -> Array:
    """A failure is far worse than any noise. In full, it would keep the values too far from a limit."""
    gaps = worths.max(axis=1, keepdims=True) - worths
    return -np.minimum(gaps, 3 * np.quantile(gaps[gaps > 0], 0.75)) if gaps.any() else gaps


class Fit:
    """Least squares within each input."""

    def __init__(self, columns: dict[Name, Array], runs: Runs) -> None:
        self.columns = columns
        worths = centred(without_outliers(runs.worths))
        matrix = np.array([centred(values).ravel() for values in columns.values()]).reshape(-1, worths.size).T
        weights = np.repeat(runs.weights, worths.shape[1])
        lengths = np.sqrt(weights @ matrix**2) + 1e-12
        weighted = matrix * weights[:, None] / lengths
        influence = weighted @ np.linalg.inv(weighted.T @ matrix / lengths + 1e-4 * np.eye(len(columns))) / lengths
        solution = worths.ravel() @ influence
        self.left = worths - (matrix @ solution).reshape(worths.shape)
        freedom = max(worths.size - len(worths) - len(columns), 1)
        self.noise = math.sqrt(weights @ self.left.ravel()**2 / runs.weights.mean() / freedom)
        self.values: dict[Name, float] = dict(zip(columns, solution))
        self.errors: dict[Name, float] = dict(zip(columns, self.noise * np.linalg.norm(influence, axis=0)))

    def clear_part(self, name: Name, deviations: float = 2) -> float:
        return max(abs(self.values[name]) - deviations * self.errors[name], 0)

    def explained_by(self, key: str, *kinds: str) -> Array:
        names = [name for name in self.columns if name[0] in kinds and name[1] == key]
        return sum((self.values[name] * self.columns[name] for name in names), np.zeros_like(self.left))


class LocalModel:
    """How the worth of a run depends on its offsets from an estimate."""

    def __init__(self, estimate: Estimate, runs: Runs) -> None:
        self.estimate, self.runs = estimate, runs
        self.centres = {key: np.clip(positions(estimate.formulas[key], runs.features), 0, 1) for key in runs.positions}
        self.offsets = {key: tried - self.centres[key][:, None] for key, tried in runs.positions.items()}
        columns = self.usual_columns()
        # A lopsided peak would shift a parabola's top. Correcting for that costs precision, so it needs a reason.
        skews: dict[Name, Array] = {("skew", key): offset**3 for key, offset in self.offsets.items()}
        self.with_skews = Fit({**columns, **skews}, runs)
        self.fit = Fit({**columns, **{name: skews[name] for name in skews if self.with_skews.clear_part(name)}}, runs)

    def usual_columns(self) -> dict[Name, Array]:
        columns: dict[Name, Array] = {}
        for key, offset in self.offsets.items():
            columns["bend", key] = -offset**2
            for term in self.estimate.formulas[key]:
                values = column(term, self.runs.features)
                columns["slope", key, term] = offset * (values - values.mean() * bool(term))[:, None]
            if len(self.offsets) <= MOST_COUPLED and offset.size > 5 * len(self.offsets)**2:
                columns.update({("pair", key, other): offset * theirs
                                for other, theirs in self.offsets.items() if other < key})
        for key, wanted in self.runs.wanted.items():  # most of a constant's slope, which would otherwise be noise
            columns["pull", key] = self.offsets[key] * (wanted - np.average(wanted, weights=self.runs.weights))[:, None]
        for key, tried in self.runs.options.items():
            columns.update({("option", key, str(option)): 1.0 * (tried == option)
                            for option in np.unique(tried) if option != self.estimate.choices[key]})
        return columns

    def bend(self, key: str, deviations: float) -> float:
        return max(max(self.fit.values["bend", key], 0) + deviations * self.fit.errors["bend", key], 0)

    def better_formula(self, key: str, axis: Axis, chooser: TermChooser) -> Formula:
        offsets, centres = centred(self.offsets[key]), self.centres[key]
        squares = (offsets**2).sum(axis=1) + 1e-12
        slopes = (offsets * (self.fit.left + self.fit.explained_by(key, "slope"))).sum(axis=1) / squares
        weights = squares * self.runs.weights
        # Each input's best position, times the bend. So a parameter that has no effect gets no terms.
        others = features_in(term for other, terms in self.estimate.formulas.items() if other != key for term in terms)
        terms = chooser.choose(axis, others, 2 * self.bend(key, 0) * centres + slopes, weights)
        columns = basis(terms, self.runs.features)
        steepness = math.sqrt(np.mean((columns @ least_squares(columns, slopes, weights))**2))
        coupling = sum(self.fit.clear_part(name) for name in self.fit.values if name[0] == "pair" and key in name[1:])
        # Newton's step, made shorter where it is less sure.
        bend = max(self.bend(key, 1) + coupling / 4, steepness / (2 * LONGEST_STEP * self.estimate.spreads[key]), TINY)
        return dict(zip(terms, least_squares(columns, centres + slopes / (2 * bend), weights)))

    def better_spread(self, key: str) -> float:
        """A wide one shows more through the noise, and a narrow one suits a parabola better."""
        near = self.fit.left[self.runs.is_near]
        noise = np.clip(math.sqrt((near**2).sum() / max(near.size - len(near), 1)), self.fit.noise / 4, self.fit.noise)
        loss = min(0.7 * noise, max(0.1, 2 * noise) / len(self.offsets))
        wanted = math.sqrt((loss + TINY) / (self.bend(key, -1) + TINY))
        if self.with_skews.clear_part(("skew", key), 3):
            wanted = min(wanted, math.sqrt(np.mean(self.offsets[key]**2)) / 1.5)
        spread = self.estimate.spreads[key]
        return float(np.clip(np.clip(wanted, spread / 1.5, spread * 1.5), NARROWEST_SPREAD, WIDEST_SPREAD))

    def is_steeper_below(self, key: str) -> bool:
        return self.with_skews.values["skew", key] > 3 * self.with_skews.errors["skew", key]

    def better_choice(self, key: str) -> str:
        gains: dict[str, float] = {name[2]: self.fit.values[name] - self.fit.errors[name]
                                   for name in self.fit.values if name[:2] == ("option", key)}
        return max([self.estimate.choices[key], *gains], key=lambda option: gains.get(option, 0))

    def improved(self, axes: dict[str, Axis], candidates: list[Term]) -> Estimate:
        chooser = TermChooser(self.runs.features, candidates)
        formulas = {key: self.better_formula(key, axes[key], chooser) for key in self.offsets}
        spreads = {key: self.better_spread(key) for key in self.offsets}
        choices = {key: self.better_choice(key) for key in self.runs.options}
        old = self.estimate
        return Estimate({**old.formulas, **formulas}, {**old.spreads, **spreads}, {**old.choices, **choices})

    def stake(self, key: str) -> float:
        """What a random value would lose at least."""
        if key in self.runs.options:
            return max([self.fit.clear_part(name) for name in self.fit.values if name[:2] == ("option", key)] + [0]) / 2
        return self.bend(key, -2) / 6 + self.fit.clear_part(("slope", key, ())) / 3
