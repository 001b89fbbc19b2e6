"""Many games played by stewards, summed up. docs/simulation.md is the guide."""
