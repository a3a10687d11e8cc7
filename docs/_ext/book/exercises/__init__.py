"""Exercises: their directives, their answer boxes and the list of them all."""
