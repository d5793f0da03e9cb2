"""`numdino serve`: Voilà for a classroom."""

from numdino.app import internals

# Before Jupyter is imported, in the server and in the process that kernels fork from.
internals.leave_out_address_grammar()
