"""Measures the real server against two yardsticks. docs/performance.md gives the method."""
