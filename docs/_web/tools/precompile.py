"""Run by Pyodide: repack it with its modules compiled, so that it starts sooner."""

import py_compile
import site
import sys
from collections.abc import Iterator
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

type Member = tuple[str, bytes]


def compiled(source: bytes, name: str) -> bytes:
    Path("/tmp/module.py").write_bytes(source)
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile("/tmp/module.py", "/tmp/module.pyc", name, True, -1, unchecked)
    return Path("/tmp/module.pyc").read_bytes()


def standard_library(archive: str, loaded: set[str]) -> Iterator[Member]:
    with ZipFile(archive) as library:
        for name in library.namelist():
            yield name, (content := library.read(name))
            if f"{archive}/{name}" in loaded:
                yield f"{name}c", compiled(content, f"{archive}/{name}")


def packages(folder: Path, loaded: set[str]) -> Iterator[Member]:
    for file in sorted(folder.rglob("*")):
        if file.is_file() and "tests" not in file.parts and file.suffix not in (".pyi", ".h"):
            name = str(file.relative_to(folder))
            yield name, file.read_bytes()
            if str(file) in loaded:
                yield cache_from_source(name), compiled(file.read_bytes(), str(file))


def pack(name: str, members: Iterator[Member]) -> None:
    with ZipFile(f"/out/{name}", "w") as archive:
        for path, content in members:
            archive.writestr(ZipInfo(path), content, ZIP_DEFLATED)  # with no date, to repeat


def main() -> None:
    import_module("book_runtime.jobs").given()
    files = (getattr(module, "__file__", None) for module in [*sys.modules.values()])
    loaded = {file for file in files if file and file.endswith(".py")}
    (archive,) = (path for path in sys.path if path.endswith(".zip"))
    pack("python_stdlib.zip", standard_library(archive, loaded))
    pack("packages.whl", packages(Path(site.getsitepackages()[0]), loaded))


main()
