"""A pupil, her record, a class, and the files that carry them. No widget and no server is known here."""
