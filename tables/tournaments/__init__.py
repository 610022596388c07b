"""Tournaments: keeping them, moving them on, and their pages."""
