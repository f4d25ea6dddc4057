import os
import subprocess
import sys
from contextlib import chdir

import pytest
from hatchling.build import build_wheel


@pytest.fixture
def install(tmp_path):
    """Installs packages with pip into a folder of their own, and gives a way to run Python beside them."""

    def installed(*packages):
        site = tmp_path / "site"
        wheels = []
        for package in packages:  # pip would start several processes to build each
            with chdir(package):
                wheels.append(tmp_path / build_wheel(str(tmp_path)))
        pip = ["pip", "install", "-q", "--no-index", "--no-deps", "--target", site]
        subprocess.run([sys.executable, "-m", *pip, *wheels], check=True)

        def python(*arguments):
            environment = os.environ | {"PYTHONPATH": str(site)}
            command = [sys.executable, *arguments]
            ran = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
            assert ran.returncode == 0, ran.stdout + ran.stderr
            return ran.stdout

        return python

    return installed
