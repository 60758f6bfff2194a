"""What `addiction serve` adds to Daphne: bounds on every buffer, and a clean start and stop."""
