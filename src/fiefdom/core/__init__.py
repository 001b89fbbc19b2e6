"""What every rule set shares: dice, sums, events, questions, orders and the step runner."""
