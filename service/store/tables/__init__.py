"""One module for each table that several parts of the service use, holding all its SQL.

A table with a single user keeps its SQL there, as `webhooks` does in `service.delivery`.
A statement that joins tables stands with the table that it answers for.
"""
