"""How fast Fiefdom is, beside its targets. docs/benchmarks.md has the method and the figures."""
