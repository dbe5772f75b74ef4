"""Short ways to write types, and ops with regions."""
