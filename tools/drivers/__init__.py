"""Code that plays games and works a table from outside, for the tools and the tests."""
