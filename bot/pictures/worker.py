"""The process that reads pictures. It ends when its standard input does.

A picture comes in as a line with its size, then its bytes. The answer is a line of JSON.
"""

import json
import os
import signal
import sys

from bot.pictures.scan import Unreadable

_NICE = 10  # while both have work, the bot gets nine tenths of a core that they share


def _answer(data: bytes) -> dict[str, object]:
    try:
        from bot.pictures.image import scan  # here, so that a broken install gets an answer too

        text, hashes, side = scan(data)
    except Unreadable as error:
        return {"error": str(error)}
    except ImportError as error:
        return {"error": f"the reader could not start ({error})"}
    except Exception as error:  # its message is left out, as it may quote the picture
        return {"error": f"the reader failed with {type(error).__name__}"}
    return {"text": text, "hashes": hashes.hex(), "side": side}


def main() -> None:
    # The bot stops this process itself. To die with it would pass for a crash, and drop a job.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(_NICE)
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # whatever a library prints must not be taken for an answer
    while size := sys.stdin.buffer.readline():
        print(json.dumps(_answer(sys.stdin.buffer.read(int(size)))), file=answers, flush=True)


if __name__ == "__main__":
    main()
