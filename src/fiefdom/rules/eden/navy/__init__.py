"""Ships, and war at sea."""
