"""The API. `routes` has each operation, by subject, and `handlers` what runs around one.

A request passes through `server`, `request_log`, `app`, `authentication` and its handler.
"""
