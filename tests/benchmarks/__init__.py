"""Speed and size, measured side by side: ``python -m tests.benchmarks [group ...]``."""
