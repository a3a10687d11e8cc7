"""The teacher's commands leave out the build only when it could change nothing."""

from book import rebuild


def test_sphinx_runs_after_any_change_and_until_it_passes(tmp_path, monkeypatch):
    docs, statuses = tmp_path / "docs", []
    build = docs / "_build"
    places = {
        "PROJECT": tmp_path,
        "DOCS": docs,
        "PACKAGE": tmp_path / "package",
        "BUILD": build,
    }
    for name, place in (places | {"SITE": build / "html", "STAMP": build / "stamp"}).items():
        monkeypatch.setattr(rebuild, name, place)
    monkeypatch.setattr(rebuild.subprocess, "call", lambda words: statuses.pop())
    (build / "html").mkdir(parents=True)
    for name in "README.md", "pyproject.toml", "requirements.lock":
        (tmp_path / name).touch()

    def builds(status=0):
        statuses[:] = [status]
        return rebuild.rebuild([]) == status and not statuses

    assert [builds(), builds()] == [True, False]
    for file in docs / "page.md", build / "html/page.html":
        for change in file.touch, lambda file=file: file.write_text("more"), file.unlink:
            change()
            assert [builds(status=1), builds(), builds()] == [True, True, False]
