"""Flash cards. `spacing`, `flash_cards` and the `chart_` modules are pure."""
