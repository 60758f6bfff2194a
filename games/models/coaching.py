"""What the solver has worked out about games."""
