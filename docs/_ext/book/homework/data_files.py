"""The teacher's data, which go out with the sheet and into the marker."""

import base64
import re
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from unicodedata import normalize

from book_runtime.homework.folder import Files, folder_of

from .sheet import Refused, Sheet, suggestion

MOST_MB, MOST_FILES = 5, 20
# By their content, so that a copy under another name is known too.
SECRETS = {
    "a sheet's seed": rb"(?ims)\A(?=.*^exercises *= *\[)(?:\xef\xbb\xbf|.*^)seed *=",
    "solutions": rb"(?m)^[`:~]{3,} ?\{solution\}",
    "a marking record": rb"(?s)\ASQLite format 3.*CREATE TABLE verdicts",
    "a class's marks": rb"\A\W*student\W[^\n]*\Wout of\W+to read\W",
}


def content_of(file: Path, room: int) -> bytes:
    if file.is_dir():
        raise Refused(f"{file} is a folder. List each of its files.")
    if not file.is_file():
        near = suggestion(file.name, (each.name for each in file.parent.glob("*")))
        raise Refused(f"there is no file {file}.{near}")
    if file.suffix.lower() == ".py":
        raise Refused(f"{file.name} is code. Put that in the exercise's starter.")
    if file.stat().st_size > room:
        raise Refused(f"with {file.name} they come to more than the limit of {MOST_MB} MB.")
    content = file.read_bytes()
    for what, sign in SECRETS.items():
        if re.search(sign, content):
            raise Refused(f"{file.name} holds {what}, and every student would get it.")
    return content


def files_of(sheet: Sheet) -> Files:
    """By the names with which code opens them, which have no folder."""
    files: Files = {}
    private = [each.resolve() for each in (sheet.file, sheet.own) if each]
    try:
        if len(sheet.files) > MOST_FILES:
            raise Refused(f"there may be at most {MOST_FILES}.")
        for file in sheet.files:
            name = normalize("NFC", file.name)
            if file.resolve() in private or file.suffix == ".identity":
                raise Refused(f"{name} is yours alone, and every student would get it.")
            if name.casefold() in map(str.casefold, files):
                raise Refused(f"two are called {name}, and code opens each by its name alone.")
            files[name] = content_of(file, MOST_MB * 10**6 - sum(map(len, files.values())))
    except Refused as error:
        raise Refused(f"{sheet.file}: files: {error}") from None
    return files


def as_text(files: Files) -> dict[str, str]:
    return {name: base64.b64encode(content).decode() for name, content in files.items()}


def among(files: Files) -> AbstractContextManager[object]:
    """Where the teacher's own code runs."""
    return folder_of(files) if files else nullcontext()
