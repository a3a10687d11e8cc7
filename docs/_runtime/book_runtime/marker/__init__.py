"""Decides whether a student's code is right: for the page, the notebooks and the build."""

from .marking import Check, Verdict, mark

__all__ = ["Check", "Verdict", "mark"]
