"""The web server behind the webhook and the metrics."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from tornado.web import Application

from bot.base.errors import UserError


@asynccontextmanager
async def serving(
    routes: list[Any], address: tuple[str, int], variable: str, *, max_body: int
) -> AsyncIterator[None]:
    """Listen while the block runs. `variable` is the setting that the address came from."""
    host, port = address
    try:
        application = Application(routes, log_function=lambda _: None)
        server = application.listen(port, host, max_body_size=max_body)
    except OSError as error:
        problem = f"Cannot listen on {host}:{port} ({error.strerror})"
        raise UserError(f"{problem}: change {variable}.") from None
    try:
        yield
    finally:
        server.stop()
        await server.close_all_connections()
