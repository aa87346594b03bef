"""Threads, signals and worker processes."""

import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import read, sample
from joblib import Parallel, delayed

from swarmsift import RuleClassifier, SwarmSelector, _core


def endless(**parameters):
    return SwarmSelector(evaluations=10**9, early_stop=False, random_state=0, **parameters)


def test_another_thread_runs_during_a_fit_and_its_ctrl_c_ends_it():
    X, y = read(sample("sonar"))
    timer = threading.Timer(0.5, signal.raise_signal, [signal.SIGINT])
    # A shell starts its background jobs with the signal ignored.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    selector = endless(n_jobs=2)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        selector.fit(X, y)
    signal.signal(signal.SIGINT, previous)
    assert selector.set_params(evaluations=60).fit(X, y).features_


def test_a_time_limit_gives_the_best_so_far_and_says_so():
    selector = endless(time_limit=0.5).fit(*read(sample("sonar")))
    assert selector.features_
    assert "Stopped early by `time_limit`: this is the best result so far." in selector.notes_
    assert selector.result_["notes"] == selector.notes_


def test_one_model_serves_many_threads(iris):
    model = RuleClassifier(random_state=0).fit(*iris)
    with ThreadPoolExecutor(4) as pool:
        answers = {tuple(answer) for answer in pool.map(model.predict, [iris[0]] * 20)}
    assert answers == {tuple(model.predict(iris[0]))}


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("backend", ["threading", "multiprocessing", "loky"])
def test_joblib_workers_fit_as_this_process_does(backend, iris):
    models = [RuleClassifier(random_state=seed, n_jobs=2) for seed in range(2)]
    expected = [model.fit(*iris).rules_ for model in models]
    fitted = Parallel(2, backend=backend)(delayed(model.fit)(*iris) for model in models)
    assert [model.rules_ for model in fitted] == expected


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_every_protocol_pickles_a_model_and_refuses_a_job(protocol, iris):
    model = RuleClassifier(random_state=0).fit(*iris)
    restored = pickle.loads(pickle.dumps(model, protocol))
    assert list(restored.predict(iris[0])) == list(model.predict(iris[0]))
    with pytest.raises(TypeError, match="cannot pickle"):
        pickle.dumps(_core.Job("rules"), protocol)


# Joblib's threads are daemons. The slow finaliser gives each of them time to ask for the GIL.
BUSY_THREADS = """
import os, signal, sys, threading, time
import numpy as np
from joblib import Parallel, delayed
from swarmsift import RuleClassifier, SwarmSelector

class Slow:
    def __del__(self, sleep=time.sleep):
        sleep(0.3)

slow = Slow()
X = np.random.default_rng(0).normal(size=(200, 30))
y = X[:, 0] > 0
model = RuleClassifier(random_state=0).fit(X, y)
many = np.tile(X, (500, 1))
started = threading.Barrier(4)

def work(kind):
    started.wait()
    while kind == "predict":
        model.predict(many)
    SwarmSelector(evaluations=10**9, early_stop=False).fit(X, y)

def run():
    Parallel(3, backend="threading")(delayed(work)(kind) for kind in ["fit", "fit", "predict"])

def when_busy(act):
    started.wait()
    time.sleep(0.5)
    act()
"""


@pytest.mark.parametrize(
    ("ending", "status"),
    [
        ("threading.Thread(target=run, daemon=True).start(); when_busy(lambda: sys.exit(7))", 7),
        (
            "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
            "interrupt = lambda: os.kill(os.getpid(), signal.SIGINT)\n"
            "threading.Thread(target=when_busy, args=[interrupt]).start(); run()",
            -signal.SIGINT,
        ),
    ],
    ids=["exit", "ctrl-c"],
)
def test_the_interpreter_ends_in_order_while_joblibs_threads_work(ending, status):
    script = [sys.executable, "-c", BUSY_THREADS + ending]
    ended = subprocess.run(script, capture_output=True, text=True, timeout=120, check=False)
    assert ended.returncode == status, ended.stderr


def test_the_extension_does_not_link_mpi():
    libraries = subprocess.check_output(["ldd", _core.__file__], text=True)
    assert "libsvm" in libraries
    assert "mpi" not in libraries
