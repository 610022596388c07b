"""Counting cards: the systems, and the counts at which each changes a play.

Only `indexer` imports numpy. What it returns is plain data, which `indices` describes.
"""
