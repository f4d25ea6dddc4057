import json
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

import trisolve
from trisolve.cli import run

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs a command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def ran(*arguments, may_crash=False):
        capsys.readouterr()
        code = run([str(argument) for argument in arguments])
        result = Ran(code, *capsys.readouterr())
        assert may_crash or "a fault in Trisolve" not in result.err, result.err
        return result

    return ran


@pytest.fixture(autouse=True)
def fresh_registry():
    """No plugin that a test loads is left for the next."""
    yield
    if trisolve.plugins().scripts:
        trisolve.plugins.cache_clear()
