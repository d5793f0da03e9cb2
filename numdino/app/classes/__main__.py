"""The class server as a service of JupyterHub, which says where to listen. The argument is its folder."""

import asyncio
import logging
import os
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from tornado.web import Application

from numdino.app.classes.handlers import routes


async def main() -> None:
    address = urlsplit(os.environ["JUPYTERHUB_SERVICE_URL"])
    logging.basicConfig(level=logging.ERROR, format="numdino: %(message)s")
    application = Application(
        routes(os.environ["JUPYTERHUB_SERVICE_PREFIX"], Path(sys.argv[1]), is_behind_proxy=True),
        compress_response=True,
        log_function=lambda handler: None,
    )
    application.listen(address.port or 80, address.hostname)
    await asyncio.Event().wait()


# The hub stops a service by interrupting it.
with suppress(KeyboardInterrupt):
    asyncio.run(main())
