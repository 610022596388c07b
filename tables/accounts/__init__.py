"""Players: guests, registered accounts and the first admin."""
