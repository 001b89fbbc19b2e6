"""`borgherre`: regents, holdings, war and rituals, in quarters of eight phases."""
