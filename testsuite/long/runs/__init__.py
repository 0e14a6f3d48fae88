"""The long runs; docs/robustness.md describes them."""
