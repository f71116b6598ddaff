import logging

import pytest


@pytest.fixture(autouse=True)
def nothing_goes_wrong(request, telegram, caplog):
    """Unless a test is marked `faults`, Telegram refuses no call and no handler raises."""
    yield
    if not request.node.get_closest_marker("faults"):
        assert telegram.errors == []
        logged = caplog.get_records("call")
        assert [record.getMessage() for record in logged if record.levelno >= logging.ERROR] == []
