"""What a study shows of each parameter: its importance, a plot, and whether it is near the end of its range."""
import numpy as np
from formulas import Array, Axis, Message
from regression import LocalModel

NEAR_END = 0.04


def finding(key: str, stake: float, points: list[tuple[float, float]], **more: object) -> Message:
    return {"key": key, "stake": float(stake), "points": points, "x": key, "is_log": False, "labels": [], "end": "",
            **more}


def near_end(axis: Axis, positions: Array) -> str:
    shares = {"low": np.mean(positions < NEAR_END), "high": np.mean(positions > 1 - NEAR_END)}
    is_switch = axis.is_whole and axis.high - axis.low <= 1
    return " and ".join(end for end, share in shares.items() if share > 0.25 and not is_switch)


def groups_of(values: Array, most: int) -> list[Array]:
    """Of about equal size, as masks. Equal values stay together."""
    edges = np.unique(values) if len(set(values)) <= most else np.quantile(values, np.arange(most) / most)
    places = np.searchsorted(edges, values, side="right")
    return [places == place for place in np.unique(places)]


def explained_share(values: Array, gains: Array) -> float:
    """Of the variance of the gains' ranks, less what chance would explain."""
    ranks = (gains[:, None] > gains).sum(axis=1)
    groups = groups_of(values, 5)
    if len(gains) < 2 * len(groups) or not ranks.any():
        return 0
    within = sum(ranks[group].var() * group.sum() for group in groups) / (len(gains) - len(groups))
    return max(float(1 - within / ranks.var(ddof=1)), 0)


def findings_of_trials(space: Message, trials: list[tuple[Message, float]], best: Message) -> list[Message]:
    findings = []
    for key, written in space.items():
        labels, axis = written["choices"], Axis.of(written)
        points = [(labels.index(tried[key]) if labels else tried[key], gain) for tried, gain in trials if key in tried]
        stake = explained_share(*np.array(points).T) if points else 0
        end = near_end(axis, axis.position(float(best[key]))) if key in best and not labels else ""
        findings.append(finding(key, stake, points, is_log=axis.is_log, labels=labels, end=end))
    return findings


def findings_of_rounds(space: Message, axes: dict[str, Axis], model: LocalModel) -> list[Message]:
    """A point is the mean of many runs, with the other parameters' effects taken out."""
    findings = []
    for key, written in space.items():
        labels, axis = written["choices"], axes.get(key, Axis.of(written))
        gains = model.fit.left + model.fit.explained_by(key, "slope", "bend", "skew", "option")
        if labels:
            places = np.vectorize(labels.index)(model.runs.options[key])
            shown = {"labels": labels}
        else:
            places = model.offsets[key]
            shown = {"is_log": axis.is_log, "end": near_end(axis, model.centres[key])}
        groups = groups_of(places.ravel(), max(9, len(labels)))
        x = np.array([places.ravel()[group].mean() for group in groups])
        if not labels and len(model.estimate.formulas[key]) > 1:
            x = np.exp(x * axis.width) if axis.is_log else x * axis.width
            shown["x"] = f"{key} {'/' if axis.is_log else '-'} its formula"
        elif not labels:
            x = axis.value(x + model.centres[key][0])
        y = [100 * gains.ravel()[group].mean() for group in groups]
        findings.append(finding(key, model.stake(key), list(zip(x.tolist(), np.subtract(y, max(y)).tolist())), **shown))
    return findings
