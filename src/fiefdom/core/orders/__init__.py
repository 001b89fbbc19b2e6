"""The order language: declarations, the grammar made from them, and forum posts."""
