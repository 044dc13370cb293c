"""SQLite and PostgreSQL behind one small interface, and the queries on the log."""
