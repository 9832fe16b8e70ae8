"""A parameter's value as a short formula of the input's features, and the choice of its terms."""
import functools
import itertools
import math
from dataclasses import dataclass
from typing import Any, Callable, Iterable

import numpy as np

Message = dict[str, Any]
Array = Any  # of NumPy, whose own types differ between releases
Factor = tuple[str, int, float]  # "plain", "log" or "from" (1 from an edge up, else 0); the feature; that edge
Term = tuple[Factor, ...]
Formula = dict[Term, float]  # a weighted sum, which gives a position on an Axis; the constant's term is ()

TINY = 1e-100  # keeps a divisor above 0
MOST_TERMS = 6
MOST_EDGES = 100
# A term must pass this squared z-score. It is high, since hundreds are tried, and each wrong one is hard to read.
EVIDENCE = 17.0


@dataclass
class Axis:
    """A range of numbers, as positions from 0 to 1."""
    low: float
    high: float
    is_log: bool
    is_whole: bool

    @staticmethod
    def of(written: Message) -> "Axis":
        return Axis(written["low"], written["high"], written["log"], written["kind"] == "integer")

    def scaled(self, value: Array) -> Array:
        return np.log(value) if self.is_log else value

    @property
    def width(self) -> float:
        return float(self.scaled(self.high) - self.scaled(self.low)) or 1.0

    def position(self, value: Array) -> Array:
        return (self.scaled(np.clip(value, self.low, self.high)) - self.scaled(self.low)) / self.width

    def value(self, position: Array) -> Array:
        scaled = self.scaled(self.low) + np.clip(position, 0, 1) * self.width
        return np.clip(np.exp(scaled) if self.is_log else scaled, self.low, self.high)

    def text(self, value: float) -> str:
        """With the digits that matter in this range, so that the line to paste is short."""
        if self.is_whole:
            return str(round(value))
        scale = min(self.high - self.low, value if self.is_log else math.inf) or 1
        return str(min(max(round(float(value), 4 - math.floor(math.log10(scale))), self.low), self.high))


def column(term: Term, features: Array) -> Array:
    product = np.ones(len(features))
    for kind, feature, edge in term:
        values = features[:, feature]
        product *= np.log(np.maximum(values, 1e-9)) if kind == "log" else values >= edge if kind == "from" else values
    return product


def basis(terms: list[Term], features: Array) -> Array:
    return np.array([column(term, features) for term in terms]).reshape(len(terms), len(features)).T


def positions(formula: Formula, features: Array) -> Array:
    return sum(weight * column(term, features) for term, weight in formula.items())


def short_number_between(low: float, high: float) -> float:
    """Above `low`, and at most `high`."""
    rounded = (float(f"{number:.{digits}g}") for digits in range(1, 18) for number in ((low + high) / 2, high))
    return next(number for number in rounded if low < number <= high)


def candidate_terms(features: Array, given_edges: list[list[float]]) -> list[Term]:
    varying = [index for index, values in enumerate(features.T) if np.ptp(values) > 0]
    plain = [("plain", index, 0.0) for index in varying]
    logs = [("log", index, 0.0) for index in varying if features[:, index].min() > 0]
    terms: list[Term] = [(factor,) for factor in logs + plain]
    terms += [*itertools.combinations_with_replacement(plain, 2), *itertools.combinations(logs, 2)]
    for index in varying:
        values = np.unique(features[:, index])
        places = np.unique(np.linspace(1, len(values) - 1, MOST_EDGES).round().astype(int))
        edges = given_edges[index] or [short_number_between(*values[at - 1:at + 1]) for at in places]
        terms += [(("from", index, edge),) for edge in edges]
    return terms


def features_in(terms: Iterable[Term]) -> set[int]:
    return {feature for term in terms for _, feature, _ in term}


def evidence_needed(term: Term, axis: Axis, own: set[int], others: set[int]) -> float:
    """More for the kinds that are many or hard to read, and less for features that this or another formula has."""
    extra = 6 if len(term) > 1 else {"from": 4, "log": 2 * (not axis.is_log), "plain": 2 * axis.is_log}[term[0][0]]
    features = features_in([term])
    return EVIDENCE + extra - 4 * (features <= own) - 5 * (features <= own | others)


def least_squares(columns: Array, target: Array, weights: Array) -> Array:
    root = np.sqrt(weights)
    lengths = np.linalg.norm(columns * root[:, None], axis=0) + TINY
    solution = np.linalg.lstsq(columns * root[:, None] / lengths, (target.T * root).T, rcond=1e-9)[0]
    return (solution.T / lengths).T


class TermChooser:
    """Stepwise regression: adds the term that explains most, and reconsiders the earlier ones after each."""

    def __init__(self, features: Array, candidates: list[Term]) -> None:
        self.features, self.candidates = features, candidates
        self.columns = basis(candidates, features)

    def with_products(self, chosen: list[Term]) -> tuple[list[Term], Array]:
        """Above a chosen edge, another feature may have another effect."""
        terms, columns = list(self.candidates), [self.columns]
        for step in [term for term in chosen if len(term) == 1 and term[0][0] == "from"][:2]:
            fits = [len(term) == 1 and term[0][1] != step[0][1] for term in self.candidates]
            terms += [step + term for term in itertools.compress(self.candidates, fits)]
            columns.append(self.columns[:, fits] * column(step, self.features)[:, None])
        return terms, np.hstack(columns)

    def best_addition(self, chosen: list[Term], evidence: Callable[..., float], target: Array,
                      weights: Array) -> list[Term]:
        terms, columns = self.with_products(chosen)
        known = basis([(), *chosen], self.features)
        left = target - known @ least_squares(known, target, weights)
        new = columns - known @ least_squares(known, columns, weights)
        sizes = weights @ new**2
        sizes[sizes <= 1e-12 * (weights @ columns**2)] = math.inf
        sums = (weights * left) @ new
        errors = left[:, None] - new * (sums / sizes)
        usual = sums**2 / sizes / ((weights @ errors**2) / len(target) + TINY)
        # The noise may differ from input to input, and then the usual score is too high.
        robust = sums**2 / (weights**2 @ (new * errors)**2 + TINY)
        own = features_in(chosen)
        needed = np.array([evidence(term, own=own) for term in terms])
        merits = np.where(np.minimum(usual, robust) > needed, usual - needed, 0)
        return [terms[merits.argmax()]] if merits.any() else []

    def choose(self, axis: Axis, others: set[int], target: Array, weights: Array) -> list[Term]:
        evidence = functools.partial(evidence_needed, axis=axis, others=others)
        chosen: list[Term] = []
        for _ in range(MOST_TERMS if self.candidates else 0):
            added = self.best_addition(chosen, evidence, target, weights)
            if not added:
                break
            chosen += added
            for _ in range(len(chosen) if len(chosen) > 1 else 0):
                chosen = chosen[1:] + self.best_addition(chosen[1:], evidence, target, weights)
        return [(), *sorted(chosen, key=lambda term: (len(term), term[0][0] == "from", term))]


def number(value: float, digits: int = 4) -> str:
    return f"{float(f'{value:.{digits}g}'):.15g}"


def formula_text(formula: Formula, axis: Axis, names: list[str]) -> str:
    """In the language of --param: a product on a logarithmic axis, and otherwise a sum."""
    factors: list[str] = []
    addends: list[str] = []
    for term, weight in formula.items():
        amount = weight * axis.width + (0 if term else axis.scaled(axis.low))
        smooth = [(kind, names[index]) for kind, index, _ in term if kind != "from"]
        is_factor = axis.is_log and abs(amount) < 100 and [kind for kind, _ in smooth] in ([], ["log"])
        if is_factor:
            text = f"{smooth[0][1]}^{number(amount)}" if smooth else number(math.exp(amount))
        else:
            text = "*".join([number(amount, 5), *(f"log({name})" if kind == "log" else name for kind, name in smooth)])
        for kind, index, edge in term:
            text = f"if({names[index]}<{number(edge, 15)}, {is_factor:d}, {text})" if kind == "from" else text
        (factors if is_factor else addends).append(text)
    total = " + ".join(addends).replace("+ -", "- ")
    return "*".join(factors + [f"exp({total})"] * bool(addends)) if axis.is_log else total


def jump_text(formula: Formula, axis: Axis, names: list[str]) -> str:
    """The plain form of a formula that only jumps at one edge. Empty for any other."""
    _, *terms = formula
    if [[kind for kind, _, _ in term] for term in terms] != [["from"]]:
        return ""
    [(_, index, edge)] = terms[0]
    below, above = (axis.text(axis.value(formula[()] + jump)) for jump in (0, formula[terms[0]]))
    return f"if({names[index]}<{number(edge, 15)}, {below}, {above})"
