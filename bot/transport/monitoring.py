"""Serves a health check and Prometheus metrics."""

from contextlib import AbstractAsyncContextManager
from http import HTTPStatus

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from tornado.web import RequestHandler

from bot.base import metrics
from bot.base.pulse import Pulse
from bot.store import Store
from bot.transport.web_server import serving

_QUEUES = ("inbox", "jobs", "outbox")  # each is a table


class _Page(RequestHandler):
    def initialize(self, store: Store, pulse: Pulse) -> None:
        self.store, self.pulse = store, pulse


class _Health(_Page):
    def get(self) -> None:
        is_well = self.pulse.is_well
        self.set_status(HTTPStatus.OK if is_well else HTTPStatus.SERVICE_UNAVAILABLE)
        self.write({"ok": is_well, "silence_seconds": round(self.pulse.silence)})

    head = get


class _Metrics(_Page):
    def get(self) -> None:
        for queue in _QUEUES:
            metrics.QUEUES.labels(queue).set(self.store.db.table(queue).count)
        metrics.SILENCE.set(self.pulse.silence)
        self.set_header("Content-Type", CONTENT_TYPE_LATEST)
        self.write(generate_latest(metrics.REGISTRY))


def monitor(
    address: tuple[str, int], store: Store, pulse: Pulse
) -> AbstractAsyncContextManager[None]:
    parts = {"store": store, "pulse": pulse}
    routes = [("/healthz?", _Health, parts), ("/metrics", _Metrics, parts)]
    return serving(routes, address, "SPAMBADGE_METRICS_LISTEN", max_body=1)
