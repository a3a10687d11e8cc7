import shutil
import subprocess
import sys

import pytest

from tests.support.hosting import ROOT, SITE


@pytest.mark.slow
def test_every_solution_and_example_passes(tmp_path):
    """As `nox -s doctest`, but beside the other tests, and with the chapters already run."""
    shutil.copytree(SITE.with_name("doctrees"), doctrees := tmp_path / "doctrees")
    options = ["--builder=doctest", "--fail-on-warning", f"--doctree-dir={doctrees}"]
    command = [sys.executable, "-m", "sphinx", *options, "docs", tmp_path / "out"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "0 failures in tests" in done.stdout
