import os
import subprocess
import sys

import pytest


@pytest.fixture
def install(tmp_path):
    """Installs packages with pip into a folder of their own, and gives a way to run Python beside them."""

    def installed(*packages):
        site = tmp_path / "site"
        pip = ["pip", "install", "-q", "--no-index", "--no-deps", "--no-build-isolation", "--target", site]
        subprocess.run([sys.executable, "-m", *pip, *packages], check=True)

        def python(*arguments):
            environment = os.environ | {"PYTHONPATH": str(site)}
            command = [sys.executable, *arguments]
            ran = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
            assert ran.returncode == 0, ran.stdout + ran.stderr
            return ran.stdout

        return python

    return installed
