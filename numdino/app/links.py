"""A fork's addresses on Binder and GitHub Pages. They follow from its name: no host is asked."""

import re
import subprocess
from urllib.parse import quote, unquote

_GITHUB = re.compile(
    r"(?P<host>(?:(?:https?|ssh|git)://)?(?:[^@/]+@)?(?:www\.)?github\.com[:/])?"
    r"(?P<owner>[a-z\d][\w-]*)/(?P<name>[\w.-]+?)(?:\.git)?"
    # The rest of an address bar. Only `tree` names a branch that she may mean, and a folder can follow it.
    r"(?:/tree/(?P<branch>[\w.%/-]+?)(?:/notebooks(?:/[^?#]*)?)?/?|/(?(host)[^?#]*))?(?:[?#].*)?",
    re.ASCII | re.IGNORECASE,
)
_BADGES = {
    "Open the app": "voila/render/notebooks/start.ipynb",
    "Open in JupyterLab": "lab/tree/notebooks/explore.ipynb",
}


def describe(url: str | None) -> str:
    """For a repository's address, or else for that of the working folder's git remote."""
    url = _origin() if url is None else url
    if not (found := _GITHUB.fullmatch(url.strip())):
        # A remote's address can hold a password.
        shown = re.sub(r"[^/]*@", "", url)
        raise ValueError(f"{shown!r} is not a repository on GitHub, such as https://github.com/OWNER/REPO")
    owner, name = found["owner"], found["name"]
    branch = unquote(found["branch"] or "")
    taken = f"the branch {branch}" if branch else "its default branch"
    if "/" in branch:
        taken += ". If the end of that is a folder, take it off the address and run this again"
    # HEAD is the default branch, whatever its name.
    launch = f"https://mybinder.org/v2/gh/{owner}/{name}/{quote(branch or 'HEAD', safe='')}"
    links = {label: f"{launch}?urlpath={quote(path, safe='')}" for label, path in _BADGES.items()}
    host = f"{owner.lower()}.github.io"
    return "\n".join(
        [
            f"Binder opens {owner}/{name} at {taken}.",
            "",
            "Badges for your README. The repository must be public.",
            *(f"[![{label}](https://mybinder.org/badge_logo.svg)]({link})" for label, link in links.items()),
            "",
            f"The app on Binder: {links['Open the app']}",
            f"The static site, once Pages is on: https://{host}/{'' if name.lower() == host else f'{name}/'}",
        ]
    )


def _origin() -> str:
    try:
        ask = ["git", "remote", "get-url", "origin"]
        return subprocess.run(ask, capture_output=True, text=True, check=True).stdout.strip()
    except (OSError, subprocess.CalledProcessError):
        raise ValueError("this folder has no git remote called origin. Run: numdino links REPO_URL") from None
