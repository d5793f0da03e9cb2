"""The class server: classes in one SQLite file, for teachers and pupils on any device."""
