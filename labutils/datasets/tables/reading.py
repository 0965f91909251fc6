"""From a table's cells to the fields of a `Dataset`."""

from typing import Any

from labutils.datasets.tables.apply_coding import apply_coding
from labutils.datasets.tables.learn_coding import learn_coding
from labutils.datasets.tables.read_like import read_like
from labutils.datasets.tables.request import Request
from labutils.datasets.tables.table import Table
from labutils.datasets.tables.write_account import write_account


def read_table(table: Table, request: Request) -> dict[str, Any]:
    table = table.with_gaps_for(request.missing)
    if request.like:
        coding, read = request.like, read_like(table, request.like, request)
    else:
        coding, read = learn_coding(table, request)
    return apply_coding(coding, read) | {"account": write_account(coding, read, bool(request.x))}
