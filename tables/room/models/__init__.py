"""The room's own rows: its settings, its identity and the fingerprint of its key."""
