"""The planner: what a counter should bet at a given casino, and what that wins and risks."""
