"""A module for each `.td` file that ships. They are written when the wheel is built."""
