"""Voilà, set up for a classroom."""

import logging
import os
import socket
import sys
from pathlib import Path
from typing import Any

import tornado.httpserver
import tornado.ioloop
import tornado.netutil
import tornado.web
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from traitlets.config import Config
from voila.app import Voila

SHARE = Path(__file__).parent / "share"


class ThisPython(KernelSpecManager):
    def find_kernel_specs(self) -> dict[str, str]:
        return {"python3": ""}

    def get_all_specs(self) -> dict[str, Any]:
        return {"python3": {"resource_dir": "", "spec": self.get_kernel_spec("python3").to_dict()}}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        return KernelSpec(argv=[*argv, "--HistoryManager.enabled=False"], language="python")


class Server(Voila):
    sockets: list[socket.socket]

    def init_handlers(self) -> list[Any]:
        home = ("/", tornado.web.RedirectHandler, {"url": "/voila/render/start.ipynb", "permanent": False})
        return [home, *super().init_handlers()]

    def listen(self) -> None:
        tornado.httpserver.HTTPServer(self.app).add_sockets(self.sockets)
        print(f"Number Dinosaur is at http://{self.ip}:{self.port}/", flush=True)
        self.ioloop = tornado.ioloop.IOLoop.current()
        try:
            self.ioloop.start()
        except KeyboardInterrupt:
            pass
        finally:
            self.stop()


def serve(folder: Path, *, host: str, port: int, open_browser: bool) -> None:
    sockets = tornado.netutil.bind_sockets(port, host)
    os.environ["JUPYTER_PATH"] = str(SHARE)
    os.environ["NUMDINO_ROOM_URL"] = ""
    config = Config()
    config.VoilaConfiguration.template = "numdino"
    config.VoilaConfiguration.kernel_spec_manager_class = ThisPython
    config.MappingKernelManager.cull_idle_timeout = 600
    server = Server(config=config, root_dir=str(folder), ip=host, port=sockets[0].getsockname()[1])
    server.log_level = logging.WARNING
    server.config_file_paths = []
    server.sockets = sockets
    server.initialize([])
    server.start()
