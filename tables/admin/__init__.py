"""The room in Django admin."""
