"""Players in Django admin."""
