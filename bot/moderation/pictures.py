"""Has a message's pictures read, and adds what they hold to the message and to its label."""

from bot.base.clock import DAY
from bot.context import GroupContext
from bot.moderation.picture_copies import is_cleared, known_as
from bot.pictures.hashes import HASH_BYTES
from bot.pictures.scan import Scan
from bot.store.message import StoredMessage
from bot.transport.jobs import Question
from bot.transport.pictures import LABELLED_PICTURE, PICTURE
from model import Picture

_MOST_READ = 10  # of one message, as many as an album has


def ask_for(ctx: GroupContext, stored: StoredMessage) -> StoredMessage:
    """Leave a job for each unread picture, unless the group has read the same file before."""
    if not (ctx.settings.pictures and stored.media):
        return stored
    kind = LABELLED_PICTURE if stored.has_label else PICTURE
    for picture in ctx.store.pictures.of(stored)[:_MOST_READ]:
        if picture.hash is not None or not picture.image_id:
            continue
        if read := ctx.store.pictures.already_read(ctx.chat_id, picture.unique_id):
            ctx.store.pictures.note_read(stored, read)
        else:
            question, data = Question(kind, picture.unique_id), {"stored_id": stored.id}
            ctx.in_background(question, "picture", data, max_age=DAY)
    return _bring_up_to_date(ctx, stored)


def take_in(ctx: GroupContext, stored: StoredMessage, unique_id: str, scan: Scan) -> StoredMessage:
    """Add what was read in one of its pictures to a message, and to its label."""
    pictures = ctx.store.pictures
    for picture in pictures.of(stored):
        if picture.unique_id == unique_id and picture.hash is None:
            read = pictures.already_read(ctx.chat_id, unique_id) or picture._replace(
                hash=scan.hashes[:HASH_BYTES],
                known_as=known_as(ctx.store, ctx.group, scan),
                text=scan.text,
                side=scan.side,
            )
            pictures.note_read(stored, read)
    return _bring_up_to_date(ctx, stored)


def _bring_up_to_date(ctx: GroupContext, stored: StoredMessage) -> StoredMessage:
    read = [it for it in ctx.store.pictures.of(stored) if it.hash is not None]
    excused = (
        [] if stored.has_label else [it for it in read if is_cleared(ctx.store, ctx.chat_id, it)]
    )
    pictures = tuple(Picture(it.known_as, "" if it in excused else it.text) for it in read)
    if pictures == stored.read_pictures:
        return stored
    stored = ctx.store.messages.note_pictures(stored, pictures)
    if stored.has_label and not stored.about_profile:
        for record in ctx.store.label_records.latest(ctx.chat_id, stored_id=stored.id):
            ctx.store.filter.add_pictures(record.label_id, pictures)
    return stored
