import pytest

from bot.imports.formats import FileError, Hints, read


@pytest.fixture
def rows(tmp_path):
    """Writes a file and reads it back as rows."""

    def write_and_read(content, name="messages.csv", **hints):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read(path, Hints(**hints)).rows)

    return write_and_read


@pytest.fixture
def pairs(rows):
    """The same, as (text, is spam), without the rows that have no text."""
    return lambda *args, **hints: [
        (row.content.text, row.spam) for row in rows(*args, **hints) if not row.is_empty
    ]


@pytest.fixture
def refusal(rows):
    """The message with which a file is refused."""

    def refuse(*args, **hints):
        with pytest.raises(FileError) as error:
            rows(*args, **hints)
        return str(error.value)

    return refuse
