"""A real JupyterHub with our settings, on loopback."""

import sys
from contextlib import contextmanager
from pathlib import Path

from tests.publishing.helpers import only, run
from tests.serving import Service, free_port

# The first two lines are the manual's. The rest stands in for a school's own logins and accounts.
CONFIG = """
from numdino.app.hub import configure
configure(c)

c.JupyterHub.authenticator_class = "dummy"
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{folder}/{{username}}"
c.Spawner.args.append("--allow-root")
c.Spawner.env_keep.append("XDG_DATA_HOME")
c.Spawner.http_timeout = 120
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}/"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}/"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.ConfigurableHTTPProxy.command = ["{folder}/node_modules/.bin/configurable-http-proxy"]
"""


@contextmanager
def running_hub(folder):
    run("npm", "install", "--prefix", folder, "configurable-http-proxy@5")
    ports = [free_port() for _ in range(3)]
    (folder / "jupyterhub_config.py").write_text(CONFIG.format(folder=folder, ports=ports))
    env = only(Path(sys.executable).parent, folder / "home")
    with Service([sys.executable, "-m", "jupyterhub"], cwd=folder, env=env) as server:
        server.wait_for_output("JupyterHub is now running")
        server.url = f"http://127.0.0.1:{ports[0]}/"
        yield server


def log_in(page, name):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill("any")
    page.get_by_label("Password").press("Enter")
    page.wait_for_url(f"**/user/{name}/voila/render/*", timeout=180_000)
    return page
