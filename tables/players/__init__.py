"""What happens at the tables when a player is banned, signs out, or is pruned or erased."""
