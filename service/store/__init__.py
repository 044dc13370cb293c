"""SQLite and PostgreSQL behind one small interface, the shared tables, and the commit."""
