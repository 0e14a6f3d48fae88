"""Builds, checks and measures the benchmark's programs."""
