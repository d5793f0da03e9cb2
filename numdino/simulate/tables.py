"""Results as NumPy's structured arrays: `table[0]` is a row and `table["turns"]` a column."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Table = NDArray[np.void]


def table_of(columns: dict[str, ArrayLike]) -> Table:
    arrays = {name: np.asarray(column) for name, column in columns.items()}
    rows = len(next(iter(arrays.values())))
    table = np.empty(rows, [(name, array.dtype) for name, array in arrays.items()])
    for name, array in arrays.items():
        table[name] = array
    return table
