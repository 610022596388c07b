"""Counting cards at a practice table, and looking back at a shoe."""
