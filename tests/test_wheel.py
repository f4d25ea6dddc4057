import os
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_wheel_runs_the_main_job_away_from_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site := tmp_path / "site")
    packages = {path.name for path in site.iterdir() if (path / "py.typed").exists()}
    assert packages == {"trisolve", "trisolve_tiling", "trisolve_triominos", "trisolve_tripuzzle"}
    assert len(list(site.iterdir())) == len(packages) + 1

    job = (
        "import trisolve, trisolve_tripuzzle; print(trisolve.__file__, trisolve_tripuzzle.__file__);"
        "trisolve.render(trisolve.generate('zen', 'hard', seed=1), 'page.pdf'); trisolve.new_plugin('mine')"
    )
    environment = os.environ | {"PYTHONPATH": str(site)}
    printed = subprocess.check_output([sys.executable, "-c", job], cwd=tmp_path, env=environment, text=True)
    assert printed.count(str(site)) == 2
    assert (tmp_path / "page.pdf").read_bytes().startswith(b"%PDF")
