"""Games played by the program: demos, random play, and the suite that every rule set passes."""
