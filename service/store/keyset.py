"""Paging a table by a column, in either direction."""


def in_order_after(column: str, parameter: str, descending: bool) -> str:
    """The end of a WHERE clause, and the ORDER BY that goes with it."""
    comparison, order = ("<", "DESC") if descending else (">", "ASC")
    return f"{column} {comparison} {parameter} ORDER BY {column} {order}"
