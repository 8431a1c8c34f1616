"""Speed and strength, each beside a baseline measured in the same run. See docs/internals/benchmarks.md."""
