"""Pyodide's own distribution, from which a site takes NumPy, matplotlib and other compiled packages."""

import hashlib
import json
import re
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

OFFICIAL = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
LOCK = "pyodide-lock.json"
_WHERE = f"--pyodide names a folder or a mirror with the files of {OFFICIAL}"


class Distribution:
    """A folder or a web address that holds a `pyodide-lock.json`, and the files that it lists."""

    def __init__(self, source: str) -> None:
        self._source = source.removesuffix(LOCK) or "."
        content = self._read(LOCK)
        try:
            lock = json.loads(content)
            self.abi = str(lock["info"]["abi_version"])
            self.version = str(lock["info"].get("version", "another version"))
            self._entries = {_canonical(name): _checked(entry) for name, entry in lock["packages"].items()}
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise ValueError(
                f"the {LOCK} of {source} is not a list of packages ({error}). {_WHERE}"
            ) from None

    def provider(self, module: str) -> str | None:
        """The package that holds a top-level module."""
        return next((name for name, entry in self._entries.items() if module in entry["imports"]), None)

    def fetch(self, name: str, folder: Path, held: dict[str, Any]) -> None:
        """Put a package and those that it depends on into `folder`, and their entries into `held`."""
        if name in held:
            return
        if name not in self._entries:
            raise ValueError(f"the {LOCK} of {self._source} depends on {name}, but does not list it.")
        entry = self._entries[name]
        content = self._read(entry["file_name"])
        if hashlib.sha256(content).hexdigest() != entry["sha256"]:
            raise ValueError(f"{entry['file_name']} of {self._source} does not have the hash in its {LOCK}.")
        (folder / entry["file_name"]).write_bytes(content)
        held[name] = entry
        for dependency in entry["depends"]:
            self.fetch(dependency, folder, held)

    def _read(self, name: str) -> bytes:
        try:
            if not re.match("https?://", self._source):
                return Path(self._source, name).read_bytes()
            with urlopen(f"{self._source.rstrip('/')}/{name}", timeout=60) as response:
                return bytes(response.read())
        except (OSError, HTTPException, ValueError) as error:
            raise OSError(
                f"could not read {name} of the Pyodide distribution at {self._source} "
                f"({getattr(error, 'strerror', None) or error}). {_WHERE}"
            ) from None


def _checked(entry: dict[str, Any]) -> dict[str, Any]:
    # A path or an address here would send a visitor to another host, or the build outside its folder.
    if not re.fullmatch(r"\w[\w.+-]*", entry["file_name"]):
        raise ValueError(f"{entry['file_name']} is not the name of a file")
    texts = {key: str(entry[key]) for key in ("name", "version", "sha256", "install_dir", "package_type")}
    lists = {"imports": list(entry["imports"]), "depends": list(map(_canonical, entry["depends"]))}
    return entry | texts | lists


def _canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()
