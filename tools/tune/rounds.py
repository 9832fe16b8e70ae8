"""The rounds of a study by regression: what each one tries, what is stored of it, and the parameters after it.

The last rounds tune the formulas' parameters as constants. The final check compares the formulas with those.
"""
import math

import numpy as np
from findings import findings_of_rounds
from formulas import (Array, Axis, Formula, Message, basis, candidate_terms, formula_text, jump_text, least_squares,
                      number, positions)
from regression import WIDEST_SPREAD, Estimate, LocalModel, Runs

RECENT_SHARE = 0.6  # of the inputs; older runs were around worse values
MOST_RECENT = 2000
NEAR_EVERY = 8
LIMIT_MARGIN = 0.1  # a formula that comes this close to a limit may pass it on another input


def estimate_from(stored: Message) -> Estimate:
    formulas = {key: {tuple((kind, index, edge) for kind, index, edge in term): weight for term, weight in terms}
                for key, terms in stored["formulas"].items()}
    return Estimate(formulas, stored["spreads"], stored["choices"])


class Rounds:
    def __init__(self, opening: Message, earlier: list[Message], seed: int) -> None:
        self.opening, self.space, self.rounds = opening, opening["space"], earlier
        self.axes = {key: Axis.of(written) for key, written in self.space.items() if not written["choices"]}
        for key in earlier[-1]["logarithmic"] if earlier else []:
            self.axes[key].is_log = True
        self.rng = np.random.default_rng(seed)
        self.asked: Message = {}

    def first_estimate(self) -> Estimate:
        start = self.opening["start"]
        formulas: dict[str, Formula] = {key: {(): axis.position(float(start[key])) if key in start else 0.5}
                                        for key, axis in self.axes.items()}
        choices = {key: start.get(key, written["choices"][0]) for key, written in self.space.items()
                   if key not in self.axes}
        return Estimate(formulas, dict.fromkeys(formulas, WIDEST_SPREAD), choices)

    def chain(self, is_constant: bool) -> list[Message]:
        """Constants begin again after each round for the formulas."""
        latest = max((place for place, one in enumerate(self.rounds) if not one["is_constant"]), default=-1)
        return self.rounds[latest + 1:] if is_constant else [one for one in self.rounds if not one["is_constant"]]

    def features(self) -> Array:
        return np.array([case["features"] for one in self.rounds for case in one["inputs"]] + self.opening["others"])

    def estimate(self, is_constant: bool) -> Estimate:
        if self.chain(is_constant):
            return estimate_from(self.chain(is_constant)[-1]["estimate"])
        if not is_constant:
            return self.first_estimate()
        estimate = self.estimate(False)
        for key in self.with_formulas():
            centres = np.clip(positions(estimate.formulas[key], self.features()), 0, 1)
            estimate.formulas[key] = {(): centres.mean()}
            estimate.spreads[key] = min(math.hypot(estimate.spreads[key], centres.std()), WIDEST_SPREAD)
        return estimate

    def with_formulas(self) -> list[str]:
        return [key for key, formula in self.estimate(False).formulas.items() if len(formula) > 1]

    def in_order(self, values: dict[str, float]) -> dict[str, str]:
        for lower, upper in self.opening["order"]:
            values[upper] = max(values[upper], self.axes[lower].low)
        texts = {key: self.axes[key].text(value) for key, value in values.items()}
        for lower, upper in self.opening["order"] * len(self.opening["order"]):
            if float(texts[lower]) > float(texts[upper]):
                texts[lower] = str(math.floor(float(texts[upper]))) if self.axes[lower].is_whole else texts[upper]
        return texts

    def tries(self, estimate: Estimate, varied: list[str], features: Array, is_near: bool) -> list[dict[str, str]]:
        count = self.opening["runs_per_input"]
        values, options = {}, {}
        for key, axis in self.axes.items():
            steps: Array = self.rng.normal(size=count)
            steps = np.clip((steps - steps.mean()) * math.sqrt(count / (count - 1)), -2, 2) * (key in varied)
            centre = np.clip(positions(estimate.formulas[key], features[None])[0], 0, 1)
            # The neighbours of a whole number must be tried too.
            gap = 1 / axis.width / (axis.value(centre) if axis.is_log else 1) * axis.is_whole
            values[key] = axis.value(centre + steps * max(estimate.spreads[key], 0.6 * gap) * (0.2 if is_near else 1))
        for key, choice in estimate.choices.items():
            is_other = self.rng.random(count) < 0.5 * (key in varied and not is_near)
            options[key] = np.where(is_other, self.rng.choice(self.space[key]["choices"], count), choice)
        return [{**self.in_order({key: values[key][run] for key in values}),
                 **{key: str(options[key][run]) for key in options}} for run in range(count)]

    def ask(self, request: Message) -> Message:
        is_constant = request["wants_constants"] and bool(self.with_formulas())
        estimate, varied = self.estimate(is_constant), self.with_formulas() if is_constant else list(self.space)
        inputs = [{"features": features, "is_near": place % NEAR_EVERY == 1}
                  for place, features in enumerate(request["features"])]
        for case in inputs:
            case["tries"] = self.tries(estimate, varied, np.array(case["features"]), case["is_near"])
        self.asked = {"is_constant": is_constant, "varied": varied, "inputs": inputs}
        return {"tries": [case["tries"] for case in inputs]}

    def recent_runs(self, chain: list[Message]) -> Runs:
        inputs = [case for one in chain for case in one["inputs"]]
        inputs = inputs[-max(min(int(RECENT_SHARE * len(inputs)), MOST_RECENT), len(chain[-1]["inputs"])):]
        tried = {key: np.array([[run[key] for run in case["tries"]] for case in inputs]) for key in chain[-1]["varied"]}
        features, weights, is_near, worths = (np.array([case[name] for case in inputs])
                                              for name in ("features", "weight", "is_near", "worths"))
        numbers = {key: axis.position(tried[key].astype(float)) for key, axis in self.axes.items() if key in tried}
        options = {key: tried[key] for key in tried if key not in numbers}
        wanted = {key: np.clip(positions(self.estimate(False).formulas[key], features), 0, 1)
                  for key in numbers if chain[-1]["is_constant"]}
        return Runs(features, weights / weights.mean(), is_near, worths, numbers, options, wanted)

    def make_logarithmic(self, estimate: Estimate, key: str) -> None:
        """Many linear ranges are of sizes, for which only the ratio to the best value matters."""
        axis, terms, features = self.axes[key], list(estimate.formulas[key]), self.features()
        values = axis.value(positions(estimate.formulas[key], features))
        spread = estimate.spreads[key] * axis.width / np.median(values)
        axis.is_log = True
        weights = least_squares(basis(terms, features), axis.position(values), np.ones(len(values)))
        estimate.formulas[key] = dict(zip(terms, weights))
        estimate.spreads[key] = min(float(spread) / axis.width, WIDEST_SPREAD)

    def tell(self, outcomes: list[Message]) -> Message:
        """Returns what is stored of the round. An input that could not be scored has no outcome."""
        latest, is_constant = self.asked, self.asked["is_constant"]
        latest["inputs"] = [{**case, **outcome} for case, outcome in zip(latest["inputs"], outcomes) if outcome]
        model = LocalModel(self.estimate(is_constant), self.recent_runs([*self.chain(is_constant), latest]))
        self.rounds.append(latest)
        candidates = [] if is_constant else candidate_terms(self.features(), self.opening["edges"])
        estimate = model.improved(self.axes, candidates)
        for key, axis in self.axes.items():
            if not is_constant and not axis.is_log and axis.low > 0 and model.is_steeper_below(key):
                self.make_logarithmic(estimate, key)
        latest["logarithmic"] = [key for key, axis in self.axes.items() if axis.is_log]
        latest["estimate"] = {**vars(estimate),
                              "formulas": {key: list(terms.items()) for key, terms in estimate.formulas.items()}}
        return latest

    def parameters(self, is_constant: bool) -> dict[str, str]:
        """As --param takes them."""
        estimate, features = self.estimate(is_constant), self.features()
        found = {key: positions(formula, features) for key, formula in estimate.formulas.items()}
        texts = self.in_order({key: axis.value(found[key].mean()) for key, axis in self.axes.items()})
        formulas = {key for key, formula in estimate.formulas.items() if len(formula) > 1}
        for key in formulas:
            axis = self.axes[key]
            text = formula_text(estimate.formulas[key], axis, self.opening["names"])
            text = f"max({number(axis.low, 15)}, {text})" if found[key].min() < LIMIT_MARGIN else text
            text = f"min({number(axis.high, 15)}, {text})" if found[key].max() > 1 - LIMIT_MARGIN else text
            text = f"floor(0.5 + {text})" if axis.is_whole and not self.opening["is_declared"] else text
            texts[key] = jump_text(estimate.formulas[key], axis, self.opening["names"]) or text
        for lower, upper in self.opening["order"]:
            may_pass = self.axes[lower].value(found[lower] + LIMIT_MARGIN) > self.axes[upper].value(found[upper])
            if formulas & {lower, upper} and may_pass.any():
                limit = f"floor({texts[upper]})" if self.axes[lower].is_whole else texts[upper]
                texts[lower] = f"min({texts[lower]}, {limit})"
                formulas.add(lower)
        return {**{key: f"{{{text}}}" if key in formulas else text for key, text in texts.items()}, **estimate.choices}

    def findings(self) -> list[Message]:
        model = LocalModel(self.estimate(False), self.recent_runs(self.chain(False)))
        return findings_of_rounds(self.space, self.axes, model)
