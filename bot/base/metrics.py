"""What the bot counts for Prometheus. No label holds anyone's text, name or id."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)

_SECONDS = (0.001, 0.005, 0.025, 0.1, 0.5, 2, 10, 60)


def _counter(name: str, about: str, *labels: str) -> Counter:
    return Counter(f"spambadge_{name}", about, labels, registry=REGISTRY)


def _timer(name: str, about: str) -> Histogram:
    return Histogram(f"spambadge_{name}_seconds", about, buckets=_SECONDS, registry=REGISTRY)


UPDATES = _counter("updates", "Updates received from Telegram")
BADGES = _counter("badges", "Messages taken for spam")
LABELS = _counter("labels", "Labels given in Telegram", "label")
ACTIONS = _counter("actions", "Deletions, mutes and bans made, and those lifted", "action")
TELEGRAM_ERRORS = _counter("telegram_errors", "Calls that failed, by HTTP status", "status")
UPDATE_TIME = _timer("update_latency", "From an update's arrival until it has been handled")
CALL_TIME = _timer("telegram_latency", "From a call to Telegram until its answer, polls aside")
QUEUES = Gauge("spambadge_queue_length", "What waits", ["queue"], registry=REGISTRY)
SILENCE = Gauge("spambadge_silence_seconds", "Since Telegram last answered", registry=REGISTRY)
