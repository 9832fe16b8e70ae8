"""Serves ask and tell to `ahc tune`, one JSON object a line. The study is NAME.db in the current folder.

A trial, or a round of rounds.py, is stored only once it is over, in one transaction, so a kill leaves none half done.
"""
import contextlib
import json
import os
import signal
import sqlite3
import sys
import warnings
from datetime import datetime
from pathlib import Path

try:
    import optuna
    from findings import findings_of_trials
    from formulas import Axis, Message
    from optuna.distributions import BaseDistribution, CategoricalDistribution, FloatDistribution, IntDistribution
    from optuna.trial import FrozenTrial, TrialState, create_trial
    from rounds import Rounds
except Exception as refusal:  # missing, too old or broken: ahc tries another Python, or shows this
    print(*str(refusal).split())
    sys.exit(1)

LOCK_PATIENCE_SECONDS = 600
MOST_DRAWS = 1000


def distribution_of(written: Message) -> BaseDistribution:
    if written["kind"] == "choice":
        return CategoricalDistribution(written["choices"])
    if written["kind"] == "integer":
        return IntDistribution(int(written["low"]), int(written["high"]), log=written["log"])
    return FloatDistribution(written["low"], written["high"], log=written["log"])


def open_storage(file: str) -> optuna.storages.RDBStorage:
    """Optuna would refuse a schema that is newer than its own, although so far that only adds an index."""
    return optuna.storages.RDBStorage(f"sqlite:///{file}", skip_compatibility_check=True,
                                      engine_kwargs={"connect_args": {"timeout": LOCK_PATIENCE_SECONDS}})


def open_study(name: str, storage: optuna.storages.RDBStorage) -> optuna.Study:
    return optuna.create_study(study_name=name, storage=storage, direction="maximize", load_if_exists=True)


def connect(file: str) -> contextlib.closing[sqlite3.Connection]:
    return contextlib.closing(sqlite3.connect(file, timeout=LOCK_PATIENCE_SECONDS))


def remove_database(file: str) -> None:
    for suffix in ("", "-journal", "-wal", "-shm"):
        Path(file + suffix).unlink(missing_ok=True)


def copy_database(source: str, target: str) -> None:
    with connect(source) as reading, connect(target) as writing:
        reading.backup(writing)


def create_study_file(name: str, setup: Message) -> None:
    """The file gets its name only when it is whole: a dashboard that found it empty would make tables of its own."""
    draft = f".{name}.draft"
    remove_database(draft)
    remove_database(f"{name}.db")
    open_study(name, open_storage(draft)).set_user_attr("setup", setup)
    # With a write-ahead log, a dashboard that reads the file never holds up a trial.
    with connect(draft) as database:
        database.execute("PRAGMA journal_mode = WAL")
    os.replace(draft, f"{name}.db")


def open_upgraded(name: str) -> optuna.storages.RDBStorage:
    """Optuna's upgrade is no transaction, so it is done on a copy, which is then written back in one."""
    file, draft = f"{name}.db", f".{name}.draft"
    storage = open_storage(file)
    version = storage.get_current_version()
    if version != storage.get_head_version() and version in storage.get_all_versions():
        remove_database(draft)
        copy_database(file, draft)
        open_storage(draft).upgrade()
        copy_database(draft, file)
        remove_database(draft)
    return storage


class Trials:
    """Optuna's TPE sampler. It learns from a copy in memory, in which a pruned trial is complete with its estimated
    value: Optuna would rank it behind every complete trial, however poor."""

    def __init__(self, opening: Message, earlier: list[FrozenTrial], seed: int) -> None:
        self.written, self.order = opening["space"], opening["order"]
        self.space = {key: distribution_of(written) for key, written in self.written.items()}
        sampler = optuna.samplers.TPESampler(seed=seed, multivariate=True)
        self.lessons = optuna.create_study(direction="maximize", sampler=sampler)
        self.at_random = optuna.create_study(sampler=optuna.samplers.RandomSampler(seed=seed))
        self.trials: list[FrozenTrial] = []
        for trial in earlier:
            self.learn(trial)

    def learn(self, trial: FrozenTrial) -> None:
        self.trials.append(trial)
        if trial.distributions == self.space:  # defaults that are unknown or out of range teach nothing
            self.lessons.add_trial(create_trial(params=trial.params, distributions=self.space, value=trial.value))

    def ask(self, _: Message) -> Message:
        for draw in range(MOST_DRAWS):
            drawn = (self.lessons if draw < 20 else self.at_random).ask(self.space).params
            texts = {key: value if isinstance(value, str) else Axis.of(self.written[key]).text(value)
                     for key, value in drawn.items()}
            if all(float(texts[lower]) <= float(texts[upper]) for lower, upper in self.order):
                return {"parameters": texts}
        raise ValueError("almost no values of the ranges are in the order that was given")

    def finished(self, told: Message) -> FrozenTrial:
        ranges = {key: self.space[key] for key in told["in_range"]}
        trial = create_trial(
            state=TrialState.PRUNED if told["pruned"] else TrialState.COMPLETE,
            params={key: ranges[key].to_external_repr(ranges[key].to_internal_repr(text))
                    for key, text in told["in_range"].items()},
            distributions=ranges,
            value=told["gain"],
            intermediate_values={told["cases"]: told["gain"]},
            user_attrs={key: told[key] for key in ("parameters", "cases", "failures", "results")})
        self.learn(trial)
        return trial

    def findings(self) -> list[Message]:
        best = max(self.trials, key=lambda trial: (trial.state == TrialState.COMPLETE, trial.value))
        gains = [(trial.params, trial.value or 0) for trial in self.trials]
        return findings_of_trials(self.written, gains, best.params)


class RoundsAsTrials(Rounds):
    """A round's value is its number, so that Optuna's best trial is the latest."""

    def finished(self, told: Message) -> FrozenTrial:
        stored = self.tell(told["outcomes"])
        return create_trial(value=len(self.rounds) - 1, user_attrs={
            "parameters": self.parameters(False), "constants": self.parameters(True), "cases": told["cases"],
            "failures": told["failures"], "results": [], "round": stored})


class Driver:
    def __init__(self, opening: Message) -> None:
        name = opening["name"]
        if not os.path.exists(f"{name}.db"):
            create_study_file(name, opening["setup"])
        self.study = open_study(name, open_upgraded(name))
        if "setup" not in self.study.user_attrs:
            self.study.set_user_attr("setup", opening["setup"])
        self.earlier = [trial for trial in self.study.trials if "results" in trial.user_attrs]
        # A resumed study must not draw the same random values again.
        seed = (opening["seed"] * 1_000_003 + len(self.earlier)) % 2**32
        rounds = [trial.user_attrs.pop("round") for trial in self.earlier if "round" in trial.user_attrs]
        self.method: Trials | RoundsAsTrials = (RoundsAsTrials(opening, rounds, seed) if "method" in opening["setup"]
                                                else Trials(opening, self.earlier, seed))
        self.asked_at = datetime.now()

    def history(self) -> Message:
        return {"setup": self.study.user_attrs["setup"],
                "trials": [{"gain": trial.value, **trial.user_attrs} for trial in self.earlier]}

    def ask(self, request: Message) -> Message:
        self.asked_at = datetime.now()
        return self.method.ask(request)

    def tell(self, told: Message) -> Message:
        trial = self.method.finished(told)
        trial.datetime_start = self.asked_at
        self.study.add_trial(trial)
        self.note({"name": "findings", "value": self.method.findings()})
        is_constant = trial.user_attrs.get("round", {}).get("is_constant", False)
        latest = trial.user_attrs["constants" if is_constant else "parameters"]
        return {"parameters": latest, "is_constant": is_constant}

    def note(self, request: Message) -> Message:
        self.study.set_user_attr(request["name"], request["value"])
        return {}


def reply(message: Message) -> None:
    print(json.dumps(message), flush=True)


def main() -> None:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    warnings.simplefilter("ignore")
    print("ready", flush=True)
    try:
        driver = Driver(json.loads(sys.stdin.buffer.readline()))
        reply(driver.history())
        for request in map(json.loads, sys.stdin.buffer):
            reply({"ask": driver.ask, "tell": driver.tell, "note": driver.note}[request["do"]](request))
    except Exception as error:  # a damaged file or a full disk, in the words of whichever library met it
        reply({"error": f"Optuna {optuna.__version__} failed: {error}"})


if __name__ == "__main__":
    main()
