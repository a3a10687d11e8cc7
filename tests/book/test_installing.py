import shutil
import subprocess
import sys

import pytest

from tests.support.hosting import ROOT

pytestmark = pytest.mark.slow

PROGRAM = """
import importlib.resources, reader_core as rc
train, test = rc.load_optdigits()
files = importlib.resources.files(rc)
print(rc.__file__, rc.mistakes(rc.fit(train).theta, test), (files / "py.typed").is_file())
print((files / "optdigits.txt").read_text())
"""


def committed_copy(folder):
    """pip installs a repository's last commit, so make one of the working tree."""
    for name in ["reader_core", "docs/_runtime"]:
        shutil.copytree(ROOT / name, folder / name)
    for name in [".gitattributes", ".gitignore", "README.md", "pyproject.toml"]:
        shutil.copy(ROOT / name, folder)
    git = ["git", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for command in [["init"], ["add", "."], ["commit", "--message", "The working tree"]]:
        subprocess.run([*git, *command], cwd=folder, check=True, capture_output=True)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_the_package_works_outside_the_checkout(tmp_path, route):
    pip = [sys.executable, "-m", "pip", "--quiet"]
    offline = ["--no-deps", "--no-build-isolation"]
    if route == "git":
        origin = committed_copy(tmp_path / "clone")
    else:
        subprocess.run([*pip, "wheel", *offline, "--wheel-dir", tmp_path, ROOT], check=True)
        (origin,) = tmp_path.glob("*.whl")
    subprocess.run(
        [*pip, "install", *offline, "--target", tmp_path / "lib", origin], check=True
    )
    output = subprocess.check_output(
        [sys.executable, "-c", PROGRAM], cwd=tmp_path / "lib", text=True
    )
    assert f"{tmp_path / 'lib/reader_core/__init__.py'} 92 True" in output
    assert "Alpaydin" in output
