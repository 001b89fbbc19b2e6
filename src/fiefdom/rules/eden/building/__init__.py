"""The Realm actions."""
