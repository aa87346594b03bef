"""Threads, signals and worker processes."""

import signal
import subprocess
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


def test_the_extension_does_not_link_mpi():
    libraries = subprocess.check_output(["ldd", _core.__file__], text=True)
    assert "libsvm" in libraries
    assert "mpi" not in libraries
