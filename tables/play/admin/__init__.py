"""Tables and their chat in Django admin. Live state and shoes hold secrets, and are never shown."""
