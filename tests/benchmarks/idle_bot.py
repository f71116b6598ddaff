"""The yardstick: python-telegram-bot with one empty handler. Exits after that many updates."""

import os
import sys

from telegram import Update
from telegram.ext import Application, TypeHandler


def main(url, token, count):
    left = int(count)

    async def nothing(update, context):
        nonlocal left
        left -= 1
        if not left:
            os._exit(0)

    application = Application.builder().token(token).base_url(f"{url}/bot").build()
    application.add_handler(TypeHandler(Update, nothing))
    application.run_polling()


if __name__ == "__main__":
    main(*sys.argv[1:])
