"""What every view is built on: its markup, its storage, its script, and what a child's screen has."""
