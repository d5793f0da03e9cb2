"""The `numdino` command: serving, copying and publishing the lessons."""
