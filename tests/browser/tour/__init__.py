"""A walk through every screen in one language. tests/browser/test_tour.py runs its chapters."""
