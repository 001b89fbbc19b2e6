"""New games: set-up files, generated maps and the sample campaign."""
