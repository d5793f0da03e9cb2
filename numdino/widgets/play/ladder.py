"""Which of the `BOARDS` comes next for a child."""

from dataclasses import replace
from typing import Any

from numdino.engine import BOARDS, Rules
from numdino.pupils.eggs import RESULT
from numdino.pupils.record import Record


def on_board(rules: Rules, board: Rules) -> Rules:
    """The house rules stay."""
    return replace(rules, pairs=board.pairs, dinosaurs=board.dinosaurs)


def board_after(pairs: int) -> Rules | None:
    return next((board for board in BOARDS if board.pairs > pairs), None)


def board_for(record: Record) -> Rules:
    """The one after the largest that she has won on."""

    def pairs_if_won(row: Any) -> int:
        return int(row["board_pairs"]) if row["outcome"] == "win" else 0

    largest = max((pairs for _key, pairs in record.under(RESULT, pairs_if_won)), default=0)
    return board_after(largest) or BOARDS[-1]
