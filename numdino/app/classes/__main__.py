"""The live classes as a service of JupyterHub, which starts this and says where to listen."""

import asyncio
import os
from contextlib import suppress
from urllib.parse import urlsplit

from tornado.web import Application

from numdino.app.classes.handlers import routes


async def main() -> None:
    address = urlsplit(os.environ["JUPYTERHUB_SERVICE_URL"])
    application = Application(
        routes(os.environ["JUPYTERHUB_SERVICE_PREFIX"]),
        compress_response=True,
        log_function=lambda handler: None,
    )
    application.listen(address.port or 80, address.hostname, xheaders=True)
    await asyncio.Event().wait()


# The hub stops a service by interrupting it.
with suppress(KeyboardInterrupt):
    asyncio.run(main())
