"""A process that does a kernel's imports once, and forks a kernel for each request.

The standard library has one fork server to a program. We need two, so that a child's page carries no NumPy.
"""

import importlib
import os
import signal
import subprocess
import sys
import threading
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe

# Nothing is written to this pipe. A kernel's end of it closes when numdino ends, however that happens.
_alive: tuple[int, int] | None = None


class ForkServer:
    """Starts with the first request. `module` has a function `run(connection_file)`."""

    def __init__(self, module: str) -> None:
        self._module = module
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._version: object = None

    def fork(self, connection_file: str, folder: str, environment: dict[str, str], version: object) -> int:
        """The new kernel's process id. With a new `version`, the imports are done again."""
        with self._lock:
            if self._process is None or self._process.poll() is not None or version != self._version:
                self._stop()
                self._start()
                self._version = version
            self._requests.send((connection_file, folder, environment))
            return int(self._requests.recv())

    def close(self) -> None:
        with self._lock:
            self._stop()

    def _start(self) -> None:
        global _alive
        _alive = _alive or os.pipe()
        self._requests, theirs = Pipe()
        with theirs:
            files = (theirs.fileno(), _alive[0])
            # -P: a stray random.py must not stand in for the standard library's.
            command = [sys.executable, "-P", "-m", __name__, self._module, *map(str, files)]
            # A session of its own keeps the terminal's Ctrl-C for numdino, which then ends its kernels.
            self._process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, pass_fds=files, start_new_session=True
            )

    def _stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()
            self._requests.close()
            self._process = None


def _serve(module: str, requests: Connection, alive: int) -> None:
    run = importlib.import_module(module).run
    signal.signal(signal.SIGCHLD, _collect_ended_kernels)
    while True:
        connection_file, folder, environment = requests.recv()
        if pid := os.fork():
            requests.send(pid)
            continue
        try:
            requests.close()
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            os.setsid()
            os.chdir(folder)
            os.environ.update(environment)
            threading.Thread(target=_end_with_numdino, args=[alive], daemon=True).start()
            run(connection_file)
        except Exception:
            traceback.print_exc(file=sys.__stderr__)
        finally:
            os._exit(0)


def _collect_ended_kernels(*_signal: object) -> None:
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def _end_with_numdino(alive: int) -> None:
    os.read(alive, 1)
    os._exit(1)


if __name__ == "__main__":
    with suppress(EOFError, ConnectionError):
        _serve(sys.argv[1], Connection(int(sys.argv[2])), int(sys.argv[3]))
