"""What JupyterLab lacks of our page template's internals.js."""

from functools import cache

from IPython.core.getipython import get_ipython
from IPython.display import Javascript, display

# anywidget gives a widget's script two seconds to load, and no second try. "Run All Cells" can need more.
_LONGER_DEADLINE = """{
  const deadline = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (ms) => deadline(ms === 2000 ? 120000 : ms);
}"""


def prepare_page() -> None:
    """Call it before making a view. Test: test_in_jupyterlab_a_slow_script_still_starts"""
    request = getattr(get_ipython(), "parent_header", None) or {}
    if "cellId" in (request.get("metadata") or {}):  # Voilà and Voici send none.
        _run_once(_LONGER_DEADLINE)


@cache
def _run_once(script: str) -> None:
    display(Javascript(script))
