from hypothesis import given, settings
from hypothesis import strategies as st
from telegram.error import TimedOut

from bot.transport.api import pause_after
from bot.transport.schedule import Pacer
from tests.fake_telegram.limits import Limits

GROUP, PERSON = -1, 1


def send(pacer, chat_id, now, *, urgent=False):
    """Send as soon as the pacer allows, and return when that was."""
    now = max(now, pacer.any_ready_at(), pacer.ready_at(chat_id, urgent=urgent))
    pacer.start(now)
    pacer.finish(chat_id, now)
    return now


def times(chat_id, count, **options):
    pacer = Pacer()
    return [send(pacer, chat_id, 0, **options) for _ in range(count)]


def test_a_private_chat_gets_one_message_a_second():
    assert times(PERSON, 30) == list(range(30))


def test_a_group_gets_twenty_badges_a_minute():
    assert times(GROUP, 22, urgent=True) == [*range(20), 60, 61]


def test_other_messages_leave_room_for_badges():
    pacer = Pacer()
    assert [send(pacer, GROUP, 0) for _ in range(16)] == list(range(16))
    assert pacer.ready_at(GROUP, urgent=False) == 60
    assert pacer.ready_at(GROUP, urgent=True) == 16


def test_all_chats_share_25_messages_a_second():
    pacer = Pacer()
    assert [send(pacer, chat_id, 0) for chat_id in range(1, 52)] == [0] * 25 + [1] * 25 + [2]


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.randoms(use_true_random=True), st.integers(1, 80))
def test_no_traffic_breaks_telegrams_limits(chance, chats):
    pacer, limits, now = Pacer(), Limits(), 0
    for _ in range(300):
        chat_id = chance.choice((GROUP, PERSON)) * chance.randint(1, chats)
        now = send(pacer, chat_id, now + chance.choice((0, 0, 0.01)), urgent=chance.random() < 0.5)
        limits.charge(chat_id, now)  # raises where Telegram would answer 429


def test_back_off_doubles_up_to_half_a_minute():
    pauses = [pause_after(TimedOut(), failures) for failures in (1, 2, 3, 6, 7, 10**6)]
    assert pauses == [0.5, 1, 2, 16, 30, 30]
