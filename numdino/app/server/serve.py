"""Runs Voilà's renderer, kernels and front end in our own Tornado application, with only our routes."""

import asyncio
import gc
import logging
import os
import signal
import sys
import tempfile
import threading
import webbrowser
from contextlib import chdir, suppress
from pathlib import Path
from typing import Any

import nbformat
from jinja2 import FileSystemBytecodeCache
from tornado.httpserver import HTTPServer
from tornado.web import Application
from traitlets.config import Config
from voila.app import Voila
from voila.notebook_renderer import NotebookRenderer
from voila.utils import get_page_config

from numdino import notebook_file
from numdino.app import internals, lessons, template
from numdino.app.server import handlers, kernel_launch, kernel_pool, network, selector
from numdino.app.server.assets import Assets
from numdino.words.notebooks import as_page

CHILDRENS_PAGES = ("play.ipynb", "start.ipynb", "count.ipynb")
FIRST_LESSON = "first-turn.ipynb"
SPARES_ALONE = 1
SPARES_FOR_A_ROOM = 8
# The teacher's page takes a class's result files through the websocket.
_LARGEST_MESSAGE = 32 * 2**20
# A browser would keep six connections open for minutes after its page has loaded. But a busy one opens them
# long before it uses them, and then does not try again.
_IDLE_CONNECTION_SECONDS = 120


class _Renderer(NotebookRenderer):
    lang = ""

    async def load_notebook(self, path: str) -> Any:
        file = Path(self.root_dir, path)
        notebook = as_page(file, notebook_file.read(file), self.lang)
        return await self.fix_notebook(nbformat.v4.to_notebook(notebook))


def serve(folder: Path, *, host: str, port: int, open_browser: bool, data: Path | None = None) -> None:
    """Serve until Ctrl-C, and leave no kernel behind. `data` is the folder for the file of classes."""
    data = data and data.expanduser().absolute()
    listener = network.listen(host, port)
    os.environ["JUPYTER_PATH"] = template.search_path()
    os.environ["NUMDINO_ROOM_URL"] = listener.room_urls[0] if listener.room_urls else ""
    logging.basicConfig(level=logging.ERROR, format="numdino: %(message)s")
    _allow_many_sockets()
    # In an empty folder, no stray matplotlibrc is read by the process that kernels fork from.
    with tempfile.TemporaryDirectory(prefix="numdino-") as private, chdir(private):
        voila = _voila(folder, private)
        # The collector would visit all that is imported again and again.
        gc.freeze()
        with asyncio.Runner(loop_factory=selector.new_event_loop) as runner:
            runner.run(_serve(voila, listener, open_browser, data))


def _voila(folder: Path, private: str) -> Voila:
    config = Config()
    config.VoilaConfiguration.template = template.NAME
    config.VoilaConfiguration.allow_template_override = "NO"
    config.VoilaConfiguration.allow_theme_override = "NO"
    # It comes with the `site` extra, and every lesson would fetch it only to see it fail.
    config.VoilaConfiguration.extension_denylist = ["@jupyterlite/pyodide-kernel-extension"]
    config.VoilaConfiguration.kernel_spec_manager_class = kernel_launch.OwnPythonKernelSpec
    config.VoilaConfiguration.multi_kernel_manager_class = kernel_launch.KernelManager
    config.VoilaExecutor.startup_timeout = 180
    # Once for a page, and not again after each of nbconvert's steps.
    config.Exporter.optimistic_validation = True
    # Dropping a widget's message would leave the page and the kernel disagreeing.
    config.ZMQChannelsWebsocketConnection.limit_rate = False
    config.NotebookNotary.db_file = ":memory:"
    config.NotebookNotary.secret = os.urandom(32)
    voila = Voila.instance(config=config, root_dir=str(folder), connection_dir=private)
    # A voila.json that was meant for another project must not undo these settings.
    voila.config_file_paths = []
    voila.log_level = logging.ERROR
    voila.initialize([])
    # `log_level` only filters what is printed, after a record has been made for every message of a kernel.
    voila.log.setLevel(logging.ERROR)
    internals.hide_servers_traceback(voila)
    return voila


async def _serve(voila: Voila, listener: network.Listener, open_browser: bool, data: Path | None) -> None:
    stop = _stop_signal()
    folder = Path(voila.root_dir)
    settings = voila.init_settings()
    voila.kernel_manager.allowed_message_types.remove("shutdown_request")
    page_config = get_page_config("/", settings, voila.log, voila.voila_configuration)
    assets = Assets(voila.static_paths, voila.labextensions_path, page_config)
    page_config.update(assets.page_config())
    # Begun now, so that the first visitor does not wait for it.
    assets.compressed()

    # Voilà makes a Jinja environment for each page, which would compile the template again.
    compiled_templates = FileSystemBytecodeCache(voila.connection_dir)

    async def load(page: str, kernel_id: str) -> NotebookRenderer:
        notebook, _slash, lang = page.partition("/")
        renderer = _Renderer(
            root_dir=folder,
            voila_configuration=voila.voila_configuration,
            traitlet_config=voila.config,
            notebook_path=notebook,
            template_paths=voila.template_paths,
            contents_manager=voila.contents_manager,
            kernel_spec_manager=voila.kernel_spec_manager,
            base_url="/",
            page_config=page_config | {"loadingUrl": f"/voila/api/loading/{kernel_id}"},
        )
        renderer.lang = lang
        await renderer.initialize()
        renderer.exporter.environment.bytecode_cache = compiled_templates
        return renderer

    spares = dict.fromkeys(CHILDRENS_PAGES, SPARES_FOR_A_ROOM if listener.is_open_to_room else SPARES_ALONE)
    pool = kernel_pool.KernelPool(
        voila.kernel_manager,
        load=load,
        version=lambda: lessons.version(folder),
        spares=spares,
        recent=[FIRST_LESSON],
    )
    application = Application(
        handlers.routes(folder, assets, data),
        **settings,
        folder=folder,
        kernel_pool=pool,
        compress_response=True,
        websocket_max_message_size=_LARGEST_MESSAGE,
        log_function=lambda handler: None,
    )
    server = HTTPServer(application, idle_connection_timeout=_IDLE_CONNECTION_SECONDS)
    server.add_sockets(listener.sockets)
    print(network.welcome(listener, kernel_pool.CAP), flush=True)
    for path in lessons.in_sub_folders(folder):
        print(lessons.why_not_served(path, folder), flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[listener.own_url], daemon=True).start()
    try:
        await stop.wait()
    finally:
        server.stop()
        await pool.close()
        kernel_launch.close_fork_servers()
    print("Stopped.")


def _stop_signal() -> asyncio.Event:
    """Set by Ctrl-C, by `kill`, and by closing the terminal."""
    loop = asyncio.get_running_loop()
    stop = asyncio.Event()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        # Under nohup, a closed terminal is to be ignored.
        if number and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
            signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.set))
    return stop


def _allow_many_sockets() -> None:
    """Each page costs the server about twenty open files, and macOS starts with a limit of 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 8192 if hard == resource.RLIM_INFINITY else min(8192, hard)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
