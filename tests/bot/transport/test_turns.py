import asyncio

from bot.transport.turns import Turns


def served(chats, most_waiting):
    """The places of those that got a turn, in the order in which they did."""

    async def run():
        turns, order = Turns(1, most_waiting), []

        async def work(place, chat):
            if await turns.take(chat):
                await asyncio.sleep(0)
                order.append(place)
                turns.give_back()

        await asyncio.gather(*map(work, range(len(chats)), chats))
        return order

    return asyncio.run(run())


def test_groups_take_turns():
    assert served("aaaabbc", 10) == [0, 1, 4, 6, 2, 5, 3]


def test_a_flood_sheds_its_own_oldest():
    assert served("abaaaaa", 3) == [0, 1, 5, 6]
