"""The working folder of an exercise that is being judged: the sheet's files, and no others."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import RLock

type Files = dict[str, bytes]
PREFIX = "sheet-files-"

_turn = RLock()  # a process has one working folder, and the marker has several threads


@cache
def _place() -> TemporaryDirectory[str]:
    """It lasts as long as the process, since a child that starts meanwhile inherits it."""
    return TemporaryDirectory(prefix=PREFIX)


def is_inside() -> bool:
    return Path.cwd().name.startswith(PREFIX)


def _remove(path: Path) -> None:
    if path.is_dir(follow_symlinks=False):
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _restore(folder: Path, files: Files) -> None:
    folder.mkdir(exist_ok=True)
    os.chdir(folder)
    for name, content in files.items():
        if not (path := folder / name).is_file() or path.read_bytes() != content:
            _remove(path)
            path.write_bytes(content)


@contextmanager
def folder_of(files: Files) -> Iterator[Callable[[], None]]:
    """Work among fresh copies of the files. Yields a function that undoes changes to them."""
    with _turn:
        (folder := Path(_place().name)).mkdir(exist_ok=True)
        for left in folder.iterdir():
            _remove(left)
        with chdir(folder):
            _restore(folder, files)
            yield partial(_restore, folder, files)
