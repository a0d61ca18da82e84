import itertools
import os
from types import SimpleNamespace

import pytest
from simulated_host import hyperfine_result

from harness.measurer import sampler, wall


@pytest.fixture
def simulated(monkeypatch):
    """A clock that moves 0.1 s a look, and a hyperfine that finds what the cycles imply."""
    seconds = itertools.count(step=0.1)
    monkeypatch.setattr(sampler, "time", SimpleNamespace(monotonic=lambda: next(seconds)))
    monkeypatch.setattr(wall, "_hyperfine", lambda command: hyperfine_result(wall.RUN_SECONDS))
    cpus = os.sched_getaffinity(0)
    yield
    os.sched_setaffinity(0, cpus)
