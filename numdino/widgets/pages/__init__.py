"""The pages `start`, `play` and `count`. Each holds its parts, and inherits from none of them."""
