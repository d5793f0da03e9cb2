"""How each kind of counting question looks, and what help it gives."""

from numdino.widgets.counting.kinds.compare import Compare
from numdino.widgets.counting.kinds.find_match import FindMatch
from numdino.widgets.counting.kinds.give import Give
from numdino.widgets.counting.kinds.hiding import Hiding
from numdino.widgets.counting.kinds.how_many import HowMany
from numdino.widgets.counting.kinds.line import Line
from numdino.widgets.counting.kinds.more_less import MoreLess
from numdino.widgets.counting.kinds.quick_look import QuickLook
from numdino.widgets.counting.kinds.ten_and import TenAnd

QUESTION_KINDS: dict[str, type[HowMany]] = {
    "how-many": HowMany,
    "give": Give,
    "match": FindMatch,
    "quick-look": QuickLook,
    "compare": Compare,
    "more-less": MoreLess,
    "line": Line,
    "hiding": Hiding,
    "ten-and": TenAnd,
}
