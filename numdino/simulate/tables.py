"""Results as NumPy's structured arrays: `table[0]` is a row and `table["turns"]` a column."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from numdino.engine.display import MOST_ROWS, html_table


class Table(np.ndarray[Any, np.dtype[np.void]]):
    """A structured array that shows as a table in a notebook. A column of it is a plain array."""

    def __getitem__(self, index: Any) -> Any:
        part: Any = super().__getitem__(index)
        return np.asarray(part) if isinstance(index, str) else part

    def __repr__(self) -> str:
        return repr(np.asarray(self))

    def _repr_html_(self) -> str | None:
        if self.ndim != 1 or not self.dtype.names:
            return None
        caption = f"{len(self):,} games" + f", of which these are the first {MOST_ROWS}" * (
            len(self) > MOST_ROWS
        )
        rows = [(f"[{index}]", *row) for index, row in enumerate(self[:MOST_ROWS].tolist())]
        return html_table(caption, ("row", *self.dtype.names), rows)


def table_of(columns: dict[str, ArrayLike]) -> Table:
    arrays = {name: np.asarray(column) for name, column in columns.items()}
    rows = len(next(iter(arrays.values())))
    table = np.empty(rows, [(name, array.dtype) for name, array in arrays.items()])
    for name, array in arrays.items():
        table[name] = array
    return table.view(Table)
