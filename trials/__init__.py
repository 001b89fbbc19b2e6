"""Long attempts to break Fiefdom. The tests run a short sample of each. See docs/trust.md."""
