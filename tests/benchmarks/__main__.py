"""Print one Markdown table of the chosen groups, and fail if a floor is missed."""

import argparse
import os
import platform
import re
import sys
from importlib.metadata import version
from pathlib import Path

from threadpoolctl import threadpool_info

from . import evaluating, figures, fitting, homework, in_page, networks, publishing, searching
from .measure import HEADER

GROUPS = {
    "fit": fitting.book,
    "defaults": fitting.defaults,
    "shapes": fitting.shapes,
    "search": searching.search,
    "gradient": evaluating.gradient,
    "reading": evaluating.reading,
    "scaling": fitting.scaling,
    "networks": networks.teaching,
    "program": networks.program,
    "recipe": networks.recipe,
    "redraw": figures.redraw,
    "pad": figures.pad,
    "python": in_page.fit,
    "check": in_page.check,
    "laboratory": in_page.laboratory,
    "language": in_page.language,
    "marking": homework.marking,
    "weight": publishing.weight,
    "build": publishing.building,
}


def machine():
    cpuinfo = Path("/proc/cpuinfo")
    named = cpuinfo.exists() and re.search(r"model name\s*: (.*)", cpuinfo.read_text())
    processor = named[1] if named else platform.processor() or platform.machine()
    packages = [
        f"{name} {version(name)}" for name in ("numpy", "scipy", "scikit-learn", "torch")
    ]
    blas = {
        f"{pool['internal_api']} {pool['version']} ({pool.get('architecture', 'default')})"
        for pool in threadpool_info()
        if pool["user_api"] == "blas"
    }
    software = ", ".join([f"Python {platform.python_version()}", *packages, *sorted(blas)])
    return f"{processor}, {os.cpu_count()} cores, {platform.system()}; {software}."


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(GROUPS)}; default: all")
    names = parser.parse_args().groups or list(GROUPS)
    if unknown := [name for name in names if name not in GROUPS]:
        parser.error(f"no group {unknown[0]!r}; choose from {', '.join(GROUPS)}")
    print(HEADER)
    floors = goals = 0
    for name in names:
        for row in GROUPS[name]():
            print(row, flush=True)
            floors += row.misses(row.floor)
            goals += row.misses(row.goal)
    print(f"\n{machine()}\nGoals missed: {goals}")
    return f"Floors missed: {floors}" if floors else 0


if __name__ == "__main__":
    sys.exit(main())
