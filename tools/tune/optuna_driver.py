"""Serves Optuna's ask and tell to `ahc tune`, one JSON object a line. The study is NAME.db in the current folder.

A trial is stored only once it is over, in one transaction, so a kill leaves none half done. The sampler learns from
a copy in memory, in which a pruned trial is complete with its estimated value: Optuna would rank it behind every
complete trial, however poor.
"""
import contextlib
import json
import math
import os
import signal
import sqlite3
import sys
import warnings
from datetime import datetime
from pathlib import Path
from typing import Any

try:
    import optuna
    from optuna.distributions import BaseDistribution, CategoricalDistribution, FloatDistribution, IntDistribution
    from optuna.trial import FrozenTrial, TrialState, create_trial
except Exception as refusal:  # missing, too old or broken: ahc tries another Python, or shows this
    print(*str(refusal).split())
    sys.exit(1)

Message = dict[str, Any]
LOCK_PATIENCE_SECONDS = 600
DIGITS = 4


def distribution_of(written: Message) -> BaseDistribution:
    if written["kind"] == "choice":
        return CategoricalDistribution(written["choices"])
    if written["kind"] == "integer":
        return IntDistribution(int(written["low"]), int(written["high"]), log=written["log"])
    return FloatDistribution(written["low"], written["high"], log=written["log"])


def rounded(value: Any, distribution: BaseDistribution) -> Any:
    """Cuts a real value to the digits that matter in its range, so that the line to paste is short."""
    if not isinstance(distribution, FloatDistribution) or distribution.single():
        return value
    width = distribution.high - distribution.low
    scale = min(width, value) if distribution.log else width
    return min(max(round(value, DIGITS - math.floor(math.log10(scale))), distribution.low), distribution.high)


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


class Driver:
    def __init__(self, opening: Message) -> None:
        self.space = {key: distribution_of(written) for key, written in opening["space"].items()}
        name = opening["name"]
        if not os.path.exists(f"{name}.db"):
            create_study_file(name, opening["setup"])
        self.study = open_study(name, open_upgraded(name))
        if "setup" not in self.study.user_attrs:
            self.study.set_user_attr("setup", opening["setup"])
        self.earlier = [trial for trial in self.study.trials if "results" in trial.user_attrs]
        # A resumed study must not draw the same random trials again.
        seed = (opening["seed"] * 1_000_003 + len(self.earlier)) % 2**32
        sampler = optuna.samplers.TPESampler(seed=seed, multivariate=True)
        self.lessons = optuna.create_study(direction="maximize", sampler=sampler)
        for trial in self.earlier:
            self.learn(trial)
        self.asked_at = datetime.now()

    def history(self) -> Message:
        return {"setup": self.study.user_attrs["setup"],
                "trials": [{"gain": trial.value, **trial.user_attrs} for trial in self.earlier]}

    def learn(self, trial: FrozenTrial) -> None:
        if trial.distributions == self.space:  # defaults that are unknown or out of range teach nothing
            self.lessons.add_trial(create_trial(params=trial.params, distributions=self.space, value=trial.value))

    def ask(self) -> Message:
        self.asked_at = datetime.now()
        drawn = self.lessons.ask(self.space).params
        return {"parameters": {key: str(rounded(value, self.space[key])) for key, value in drawn.items()}}

    def tell(self, told: Message) -> Message:
        ranges = {key: self.space[key] for key in told["in_range"]}
        trial = create_trial(
            state=TrialState.PRUNED if told["pruned"] else TrialState.COMPLETE,
            params={key: ranges[key].to_external_repr(ranges[key].to_internal_repr(text))
                    for key, text in told["in_range"].items()},
            distributions=ranges,
            value=told["gain"],
            intermediate_values={told["cases"]: told["gain"]},
            user_attrs={key: told[key] for key in ("parameters", "cases", "failures", "results")})
        trial.datetime_start = self.asked_at
        self.study.add_trial(trial)
        self.learn(trial)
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
            reply(driver.ask() if request["do"] == "ask" else driver.tell(request))
    except Exception as error:  # a damaged file or a full disk, in the words of whichever library met it
        reply({"error": f"Optuna {optuna.__version__} failed: {error}"})


if __name__ == "__main__":
    main()
