from bot.reading.message import Post
from bot.store import Store
from bot.store.stats import Counts
from model import Content


def test_updating_an_outdated_copy_counts_once_and_loses_nothing():
    post = Post.parse({"message_id": 1, "date": 1, "chat": {"id": -1}, "from": {"id": 7}})
    with Store(":memory:") as store, store.transaction():
        item = store.items.add(post, Content("saddles"), 0.9, now=1, checked=True)
        store.items.update(item, badged=True)
        store.items.update(item, outcome="spam")
        assert store.items.update(item, outcome="spam").badged
        assert store.figures.total(-1) == Counts(checked=1, badged=1, confirmed=1)
