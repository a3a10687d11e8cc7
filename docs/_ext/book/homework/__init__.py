"""Homework: a sheet from a TOML file, and marks from what is handed in."""
