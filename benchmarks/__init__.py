"""Measures the real server. docs/developers/performance.md gives the method."""
