"""The server's side of a live class. It passes data between browsers, and keeps it in memory only."""
