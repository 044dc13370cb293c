"""Litestar route handlers, one class for each kind of operation. Each `handle` is its whole run."""
