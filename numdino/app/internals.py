"""Every reach into another project's Python internals, each with its reason and the test that needs it.

pyproject.toml bounds these projects' versions. The server, its kernels and Pyodide all import this file, so
it imports none of the projects until asked.
"""

import importlib
import re
import shutil
import sys
import traceback
from pathlib import Path
from typing import Any


def leave_out_debugger() -> None:
    """ipykernel does without its debugger, which no visitor can reach, when debugpy fails to import.

    Test: test_a_kernel_loads_no_debugger_and_no_grammar
    """
    sys.modules["debugpy"] = None  # type: ignore[assignment]
    importlib.import_module("ipykernel.debugger")


def leave_out_address_grammar() -> None:
    """jsonschema does without its grammar for IRIs, which is most of a start, when that fails to import.

    Test: test_a_kernel_loads_no_debugger_and_no_grammar
    """
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]


def hide_tracebacks(shell: Any, notebook: str) -> None:
    """Tell the person at the terminal what went wrong, and the visitor only that something did.

    Test: test_a_fault_in_a_handler_reaches_the_terminal_and_not_the_visitor
    """
    show = shell._showtraceback

    def to_terminal(etype: Any, evalue: Any, stb: Any) -> None:
        # In one piece, as other kernels write to the same terminal.
        told = "".join(traceback.format_exception(evalue))
        print(f"numdino: {notebook} has a fault.\n{told}", end="", file=sys.__stderr__, flush=True)
        show(Exception, "", [])

    shell._showtraceback = to_terminal


def answer_requests_for_widget_state() -> None:
    """ipywidgets' own registration would also let the browser create widgets in the kernel.

    Tests: test_a_visitor_cannot_make_widgets_in_the_kernel, and every page in a browser
    """
    import comm
    import ipywidgets

    handler = ipywidgets.Widget.handle_control_comm_opened
    comm.get_comm_manager().register_target("jupyter.widget.control", handler)


def hide_servers_traceback(voila: Any) -> None:
    """The kernel prints a notebook's own traceback, and Voilà would bury it under the server's.

    It also reports a dead kernel whenever a visitor leaves a page that is loading. The pool tells real ones.

    Test: test_a_page_that_failed_is_not_run_again_unasked
    """
    hidden = ("Error at server while executing", "Kernel died while waiting")
    voila.log.addFilter(lambda record: not str(record.msg).startswith(hidden))


def close_client(renderer: Any) -> None:
    """Voilà's renderer leaves its sockets to the kernel open when it is cancelled.

    Test: test_a_visitor_who_gives_up_while_it_loads_frees_her_kernel
    """
    if client := getattr(getattr(renderer, "executor", None), "kc", None):
        client.stop_channels()


def met_an_error(renderer: Any) -> bool:
    """Voilà's renderer does not say whether a cell failed, but its executor holds the outputs.

    Test: test_a_page_that_failed_is_not_run_again_unasked
    """
    outputs = (output for cell in renderer.executor.nb.cells for output in cell.get("outputs", []))
    return any(output["output_type"] == "error" for output in outputs)


def chunks_named_in(entry: Path) -> list[Path]:
    """The files that a webpack entry script fetches as it starts, each with a call like `.e(73)`.

    Test: test_the_game_fetches_no_chunk_beside_the_bundle
    """
    numbers = set(re.findall(r'\.e\("?(\d+)"?\)', entry.read_text(encoding="utf-8")))
    return sorted(path for path in entry.parent.glob("*.js") if path.name.partition(".")[0] in numbers)


def prose_chunks(voici: Path) -> list[Path]:
    """The files that Voici fetches only on a page with prose, to set its Markdown and its formulas.

    Test: test_once_opened_it_works_offline
    """
    loaders = re.compile(rb"ensureMathDocument|\.gfmHeadingId\(")
    entries = [path for path in voici.glob("*.js") if loaders.search(path.read_bytes())]
    return sorted({chunk for entry in entries for chunk in chunks_named_in(entry)})


def live_widgets() -> list[Any]:
    """ipywidgets has no public list of its widgets.

    Test: test_a_page_whose_charts_cannot_be_drawn_is_left_out
    """
    return list(importlib.import_module("ipywidgets.widgets.widget")._instances.values())


def trim_pyodide_kernel(packages: Path) -> None:
    """Take out what JupyterLite's kernel imports and no page uses, as every visitor would wait for it.

    Test: test_the_childrens_pages_load_only_what_they_use
    """
    # IPython imports its terminal, and with it all of prompt_toolkit.
    (packages / "IPython" / "terminal" / "embed.py").write_text("embed = None\n")
    for name in ("prompt_toolkit", "wcwidth"):
        shutil.rmtree(packages / name)
    # Tracebacks need one of Pygments' several hundred languages.
    for lexer in (packages / "pygments" / "lexers").glob("*.py"):
        if lexer.stem not in ("__init__", "_mapping", "python"):
            lexer.unlink()
    # The kernel's worker sets two variables of its installer, which has nothing to install from here.
    (packages / "piplite").mkdir()
    for name in ("__init__.py", "piplite.py"):
        (packages / "piplite" / name).touch()


def pyodide_kernel_without_browser() -> Any:
    """JupyterLite's kernel, given what its JavaScript worker would give it.

    Tests: tests/publishing/test_site.py
    """
    shell = importlib.import_module("pyodide_kernel").ipython_shell
    shell.send_comm = lambda *message: None
    shell.kernel._parent_header = {"header": {"msg_id": "rehearsal"}}
    return shell
