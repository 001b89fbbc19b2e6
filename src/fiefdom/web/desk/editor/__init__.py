"""Forms for any value of any rule set's state, made from its types."""
