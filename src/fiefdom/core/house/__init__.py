"""House rules: a table's own figures, options and additions. docs/house-rules.md is the guide."""
