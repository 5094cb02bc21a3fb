"""The fault run and its scenarios. The tests run them small, `benchmarks.faults` in full."""
