"""A module for each dialect, with a class and a function for each op."""
