"""Questions, and a pure check for each."""
