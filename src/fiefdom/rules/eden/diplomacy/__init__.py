"""War, peace, pacts and gifts."""
