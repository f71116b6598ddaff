"""What every other part may use: the clock, errors and logging."""
