"""The chapters as notebooks for plain Jupyter."""
