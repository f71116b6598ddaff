"""Every text that the bot shows in Telegram, as HTML.

A number follows a colon, or stands beside an abbreviation, so that no text needs plural forms.
"""


def _(text: str) -> str:
    """Marks a text for Babel. `Language.say` translates it."""
    return text


AS_IS = "{text}"
NAME = "<code>{name}</code>"
MENTION = '<a href="tg://user?id={id}">{name}</a>'

# Numbers and times
THOUSANDS_SEPARATOR = _(",")
DECIMAL_MARK = _(".")
JUST_NOW = _("just now")
MINUTES_AGO = _("{count} min ago")
HOURS_AGO = _("{count} h ago")
DAYS_AGO = _("{count} d ago")

# Arriving and leaving
WELCOME = _(
    "Hello! I put a 🚩 badge under messages that look like spam. Until an admin tells me to, I "
    "delete nothing on my own.\nAdmins teach me with the badge's buttons, or by replying /spam "
    "or /ham (not spam) to any message.\nThree quick choices below: where I alert you, what I "
    "do when I am very sure, and linking your other groups."
)
SET_UP = _("Admins: set me up")
CANNOT_READ = _(
    "⚠️ I can't read messages here, because privacy mode is on. Make me an admin with "
    "<b>Delete messages</b>: group info → Administrators → Add Admin."
)
CANNOT_DELETE = _(
    "⚠️ I can't delete messages here. Make me an admin with <b>Delete messages</b> switched on: "
    "group info → Administrators."
)
CANNOT_RESTRICT = _(
    "⚠️ I can't mute or ban here. Switch on <b>Ban users</b> for me: group info → Administrators."
)
CANNOT_MUTE = _("⚠️ Telegram lets me mute members, or ban channels, only in a supergroup.")
READY = _("✅ I can now read and delete messages here.")
NOT_SERVED = _(
    "Sorry, I can't take on this group, so I am leaving. Whoever runs me can make room for it. "
    "Its id is <code>{id}</code>."
)
GIVES_WAY = _(
    "I am short of room and seem to be unused here, so I am leaving. You can add me again. "
    "This group's id is <code>{id}</code>."
)
START = _(
    "I badge spam in Telegram groups, and learn from their admins. Add me to yours with the "
    "button below.\n\nAlready did? Here you can use /review, /settings and /report, or forward "
    "me spam to learn."
)
ADD_TO_GROUP = _("Add me to a group")
HELP = _("I badge messages that look like spam, and learn from this group's admins.")
HELP_PRIVATE = _("I badge messages that look like spam. These commands work in your group:")

# The command menus
ABOUT_SPAM = _("in reply: learn it as spam and delete it; add “ban” to ban too")
ABOUT_HAM = _("in reply: learn it as not spam")
ABOUT_REMOVE = _("in reply: delete it and learn nothing")
ABOUT_WHY = _("in reply, or with a word: why it looks like spam or not")
ABOUT_UNDO = _("take back your last “spam” or “not spam”")
ABOUT_TRUST = _("in reply: never badge this member")
ABOUT_REVIEW = _("decide on waiting messages, in private")
ABOUT_SETTINGS = _("change how I work, in private")
ABOUT_REPORT = _("show statistics")
ABOUT_TEAM = _("in your admins' own chat: link your groups to it")
ABOUT_FORGET = _("owner only: erase all that I store about the group")
ABOUT_HELP = _("list the commands")
ABOUT_MEMBER_SPAM = _("in reply: report it to the admins")

# Badges
BADGE = _("🚩 Possible spam ({percent})")
BADGE_COPY = _("🚩 A copy of known spam")
BADGE_REPORTED = _("🚩 Three regular members report this as spam")
BADGE_EDITED = _("🚩 Possible spam, edited since")
REGULAR = _("The sender is a regular member here.")
FOR_THE_PROFILE = _("The advert is in the sender's profile.")
SPAM = _("Spam")
NOT_SPAM = _("Not spam")
SPAM_AND_BAN = _("Spam and ban")
WAVE = _(
    "🚩 A wave of possible spam. Messages so far: {count}. Admins can delete them all below, or "
    "check them one by one with /review."
)
CLEAR_WAVE = _("Clear the wave (deletes it)")
BAN_WAVE = _("Delete and ban them all")
REMOVED_COUNT = _("Messages deleted: {count}.")
BANNED_COUNT = _("Senders banned: {count}.")
LEFT_ELSEWHERE = _("Left in linked groups where you or I may not delete: {count}.")
WAVE_HAS_MORE = _("Messages deleted: {count}. Tap again for the rest.")
SPARED_COUNT = _("Left for /review: {count}.")

# Teaching
LEARNED_SPAM = _("✅ Learned as spam.")
LEARNED_HAM = _("✅ Learned as not spam.")
LEARNED_PROFILE = _("✅ Learned the sender's profile as spam.")
EMPTY_PROFILE = _("✅ Spam. The profile has no text that I could learn.")
DECIDED_BY = _("Decided by {who}.")
AN_ADMIN = _("an admin")
ONLY_A_GREETING = _("I learned nothing from it: it says no more than an honest member's greeting.")
A_REGULARS_WORDS = _(
    "I learned nothing from it: a regular member wrote exactly this too, and could get a badge."
)
LEARN_ANYWAY = _("Learn it anyway")
FIRST_WRITER_WAITS = _("Someone else wrote it first, and may be honest. That waits in /review.")
COPIES_FOUND = _("Copies found: {count}.")
COPIES_ELSEWHERE = _("Copies in your linked groups: {count}.")
COPIES_SETTLED = _("Deleted copies that you need not check any more: {count}.")
COPIES_ACQUITTED = _("Badges taken off its copies: {count}.")
SENDER_HAS_MORE = _("Other recent messages from this sender: {count}.")
OTHERS_DELETED = _("Their other recent messages deleted: {count}.")
UNDO = _("Undo")
UNDO_LEARNING = _("Undo the learning")
REMOVE_OTHERS = _("Delete {count} more")
REMOVE_AND_BAN = _("Delete them and ban all senders")
BAN_SENDER = _("Ban the sender")
BAN_EVERYWHERE = _("Ban in all linked groups")
BANNED = _("The sender is banned.")
BANNED_EVERYWHERE = _("Groups where the sender is now banned: {count}.")
REGULAR_NOT_BANNED = _(
    "The sender is a regular member, whose account may be stolen. To ban them, tap again below."
)
DELETED = _("Deleted. I learned nothing from it.")
NEEDS_TARGET = _("Send /{command} as a reply to the message that you mean.")
PROTECTED_ADMIN = _("An admin sent that, so I deleted nothing and learned nothing.")
PROTECTED_CHANNEL = _("I never delete or learn the linked channel's posts.")
CANNOT_BAN_ADMIN = _("The sender is an admin, so I cannot ban them.")
TOO_OLD = _("Telegram lets me delete only messages under 48 hours old. Please delete it yourself.")
TOPIC_STAYS = _(
    "The topic keeps its title: deleting it would take the messages in it too. "
    "Please rename or delete it yourself."
)
TITLE_STAYS = _("That is the group's title, which I cannot change. Please rename it yourself.")
NOT_AS_CHANNEL = _("A channel cannot change my settings. Send that from your own account.")
YOU_CANNOT_DELETE = _("You lack the <b>Delete messages</b> right here, so I deleted nothing.")
YOU_CANNOT_RESTRICT = _("You lack the <b>Ban users</b> right here, so I changed no mute or ban.")
TOO_MANY_LABELS = _(
    "This group has reached its limit of {count} labels, so I did not learn this one. "
    "The owner can take some back in /settings."
)
RESTORED = _("I removed this message from <code>{name}</code> by mistake:")
QUOTE = "<blockquote>{text}</blockquote>"
PENALTY_LIFTED = _("The sender can write here again.")
MUST_REJOIN = _("The ban is lifted. The sender must join the group again.")
BANS_LIFTED = _("Bans lifted: {count}. Those who were banned must join again.")
STAYS_RESTRICTED = _("An admin or another bot has banned or restricted the sender, and that stays.")
UNDONE = _("↩️ Taken back: “{label}”, said {when} about <code>{name}</code>: <code>{text}</code>")
UNDO_ASK = _("Take back “{label}”, said {when} about <code>{name}</code>: <code>{text}</code>?")
UNDO_YES = _("Yes, take it back")
STAYS_BANNED = _("The sender stays banned for another message.")
STAYS_DELETED = _("A deleted message cannot come back.")
NOTHING_TO_UNDO = _("There is no “spam” or “not spam” to take back.")
TRUSTED = _("I won't badge this member any more. You can change that in /settings.")

# Members
ADMINS_ONLY = _("Only this group's admins can do that.")
OWNER_ONLY = _("Only this group's owner can do that.")
EXPIRED = _("That is no longer available.")
REPORTED = _("Thank you. The admins will find it in their review list.")

# Private chat
OPEN_PRIVATELY = _("Admins: this opens in a private chat with me.")
OPEN_REVIEW = _("Open review")
OPEN_SETTINGS = _("Open settings")
WHICH_GROUP = _("Which group?")
WHICH_GROUP_LEARNS = _("Which group should learn this as spam?")
NOTHING_TO_LEARN = _("I find nothing in that to learn.")
NO_GROUPS = _(
    "I know of no group where you are an admin. Add me to one, or send this command there."
)
HEADING = "<b>{title}</b>"
BACK = _("« Back")
OLDER = _("Older »")
CANCEL = _("Cancel")

# /why
WHY_PROMPT = _("Admins: tap to see the answer. Nobody else can.")
WHY_SHOW = _("Show")
WHY_DETAILS = _("Details in private")
WHY_NEEDS_TARGET = _("Send /why as a reply to a message, or with one word: /why bonus")
WHY_SCORE = _("Chance of spam: <b>{percent}</b>")
WHY_THEN = _("When it arrived: {percent}")
WHY_IN_PICTURE = _("Its words are from the picture.")
WHY_IN_PROFILE = _("Its words are from the sender's profile.")
WHY_FOR = _("For spam:")
WHY_AGAINST = _("Against:")
WHY_CLUE = _("<code>{name}</code> {weight} (spam: {spam}, not spam: {ham})")
WHY_STARTER_CLUE = "<code>{name}</code> {weight}"
WHY_NO_CLUES = _("I know none of its clues.")
WHY_KEY = _(
    "The bigger the number, the stronger the clue. Counts show how many messages here had it. "
    "A clue without counts is one that I knew before I joined."
)
WHY_WORD = _(
    "“{word}”\nIn spam: {spam} of {spam_total}\nIn not spam: {ham} of {ham_total}\n"
    "In all talk that I learned from: {talk} of {talk_total}"
)
# By the filter's name for a clue. One that ends in a colon stands for any value after it.
CLUE_NAMES = {
    "[repeat]": _("[the same as a labelled message]"),
    "[variant]": _("[nearly the same as labelled spam]"),
    "[first message]": _("[first message here]"),
    "[no record]": _("[has said little here]"),
    "[short record]": _("[has talked here before]"),
    "[regular]": _("[a regular member]"),
    "[answer]": _("[an answer to a member]"),
    "[earlier spam]": _("[has sent spam before]"),
    "[many mentions]": _("[many mentions]"),
    "[hidden mentions]": _("[hidden mentions]"),
    "[block list]": _("[on the block list]"),
    "[rare script]": _("[an alphabet seldom used here]"),
    "[new words]": _("[words that are new here]"),
    "[usual words]": _("[words that are usual here]"),
    "[on topic]": _("[on this group's topic]"),
    "[spam elsewhere]": _("[like spam in other groups]"),
    "[greeting]": _("[only a greeting]"),
    "[picture]": _("[its picture or file]"),
    "[shape]": _("[how it is written]"),
    "[disguise]": _("[disguised letters]"),
    "[length]": _("[its length]"),
    "[name:]": _("[sent by {value}]"),
    "[source:]": _("[source: {value}]"),
    "[file:]": _("[file: {value}]"),
    "[stickers:]": _("[stickers: {value}]"),
    "[emoji:]": _("[a custom emoji]"),
}
# Each kind of message, with the fields of Telegram's that show it.
_KINDS = {
    _("[a photo]"): "photo live_photo",
    _("[a video]"): "video video_note animation",
    _("[a recording]"): "audio voice",
    _("[a file]"): "document",
    _("[a sticker]"): "sticker",
    _("[a request to pay]"): "paid_media invoice",
    _("[a story]"): "story",
    _("[a poll]"): "poll poll_option_added",
    _("[a checklist]"): "checklist checklist_tasks_added",
    _("[a contact]"): "contact",
    _("[a place]"): "venue location",
    _("[a game]"): "dice game",
    _("[a giveaway]"): "giveaway giveaway_winners",
    _("[a gift]"): "gift gift_upgrade_sent",
    _("[a new title]"): "forum_topic_created forum_topic_edited new_chat_title",
    _("[rich formatting]"): "rich_message",
    _("[a quote from another chat]"): "quote",
    _("[joining the group]"): "join",
    _("[only reactions]"): "reactions",
    _("[a profile]"): "profile",
    _("[text in several places]"): "composite",
}
CLUE_NAMES |= {f"[kind:{kind}]": text for text, kinds in _KINDS.items() for kind in kinds.split()}

# /review
CARD_REMOVED = _("🗑 Removed automatically ({percent})")
CARD_REPORTED = _("📣 Reported by a member ({percent})")
CARD_COPIED = _("👥 A later copy of this was spam. Is the first one spam too?")
CARD_FLOOD = _("🔁 This has been posted a dozen times or more. Is it spam?")
CARD_REACTIONS = _(
    "👀 I have never seen this account write, but it reacts to many messages. Is it advertising "
    "itself? “Spam” also clears its reactions."
)
CARD_BAN_ASKED = _("🔨 An admin banned the sender. Was this message spam?")
CARD_BAN_LEARNED = _(
    "🔨 An admin banned the sender, so I learned this as spam. Is that right? Until you say so, "
    "I only badge its copies."
)
CARD_DOUBTFUL = _("🤔 Not badged, but I am unsure ({percent})")
CARD_SWEPT = _("🧹 Deleted along with spam. If it was honest, “Not spam” brings it back.")
CARD_BODY = _("From <code>{name}</code>:\n<pre>{text}</pre>")
CARD_PROFILE = _("Their profile:\n<pre>{text}</pre>")
CARD_EDITED = _("It has been edited since.")
CARD_KNOWN = _("✅ An admin has called the same text spam.")
CARD_WAITING = _("Waiting: {count}")
WAS_SPAM = _("✅ Spam.")
WAS_HAM = _("✅ Not spam.")
WAS_DELETED = _("The message is deleted.")
WAITS_NO_MORE = _("It needs no decision any more.")
PREVIOUS_CARD = _("<i>The previous message, from</i> <code>{name}</code>:\n{result}")
CONCERNING = "{name}: {action}"
NO_TEXT = _("(no text)")
JUST_DELETE = _("Just delete")
SKIP = _("Skip")
SHOW_IN_GROUP = _("View")
NOTHING_TO_REVIEW = _("Nothing is waiting for review.")
END_OF_REVIEW = _("That was the last one. Still waiting: {count}.")
START_OVER = _("Start over")
SUBSCRIBE = _("🔔 Send me new alerts")
UNSUBSCRIBE = _("🔕 Stop sending me alerts")
SUBSCRIBED = _(
    "I will write to you here about each new spam or report in {title}, once for all its copies."
)
UNSUBSCRIBED = _("I will no longer alert you about {title}.")
ALREADY_DECIDED = _("That one has been decided already.")

# /settings
SETTINGS = _("Tap a setting to change it.")
OPTION = "{name}: {value}"
THRESHOLD = _("Threshold")
THRESHOLD_HELP = _(
    "I badge a message from this chance of spam. Lower catches more, and is wrong more often."
)
DEFAULT_CHOICE = _("{value} (default)")
ANNOUNCE = _("Badges")
ANNOUNCE_HELP = _(
    "I can badge spam in the group, or only alert admins: those who asked for it, and your "
    "admins' chat if it is linked. While I can reach nobody, I badge in the group."
)
IN_GROUP = _("in the group")
ONLY_ADMINS = _("only tell admins")
BADGE_HOURS = _("A badge stays")
BADGE_HOURS_HELP = _(
    "If no admin decides, I take a badge down after this long. "
    "The message still waits in /review, for 3 days in all."
)
HOURS = _("{count} h")
WHEN_SURE = _("When very sure")
WHEN_SURE_HELP = _(
    "What I do on my own from a {percent} chance of spam. A message from a regular member, who "
    "has talked here on three days, is only ever badged. What I remove stays in /review for 3 "
    "days, where you can bring it back, and a mute lasts as long."
)
DO_NOTHING = _("only badge")
DO_DELETE = _("delete")
DO_MUTE = _("delete and mute")
DO_BAN = _("delete and ban")
PREVIEW = _(
    "Of the messages that admins have judged here, this would have removed:\n"
    "Spam: {spam} of {spam_total}\nNot spam: <b>{ham}</b> of {ham_total}"
)
PREVIEW_TOO_LITTLE = _("That is too little to judge by.")
SWITCH_ON = _("Switch on: {value}")
LANGUAGE = _("Language")
LANGUAGE_HELP = _("The language that I speak in this group. I read spam in any.")
TRUSTED_MEMBERS = _("Trusted members")
TRUSTED_HELP = _(
    "I never badge or delete a trusted member's messages.\n"
    "To add someone, reply /trust to their message in the group.\n"
    "To take someone off the list, tap their name below."
)
DISTRUST = "✕ {name}"
WHO_LABELLED = _("Who labelled what")
NO_LABELS = _("Nobody has labelled anything here yet.")
ANONYMOUS = _("Anonymous admins")
ADMIN_LABELS = _("{name} (spam: {spam}, not spam: {ham})")
LATEST_LABELS = _(
    "What <code>{name}</code> has called spam or not spam. Tap a number to take that one back."
)
LABEL_LINE = "{date} {label}: <code>{text}</code>"
TAKE_BACK_ONE = "↩️ {number}"
TAKE_BACK_ALL = _("Take back all {count}")
TAKE_BACK_ASK = _("Take back every label by <code>{name}</code>? This cannot be undone.")
TAKE_BACK_YES = _("Yes, take them back")
TAKEN_BACK = _("Labels taken back: {count}.")
TAKE_BACK_MORE = _("Take back the remaining {count}")

# Setting up
STEP_TELL = _(
    "<b>1 of 3.</b> Where should I tell you about spam? A badge in the group makes no sound, so "
    "at night only a private alert reaches you."
)
TELL_BOTH = _("🔔 In the group, and alert me here")
TELL_PRIVATELY = _("Only alert me here")
TELL_IN_GROUP = _("Only in the group")
STEP_SURE = _("<b>2 of 3.</b> What should I do when I am very sure?")
STEP_TEAM = _(
    "<b>3 of 3.</b> Do you run other groups? Linked groups learn from each other's admins, and "
    "I alert you all in one chat."
)
HOW_TO_LINK = _(
    "To link them, add me to your admins' own private group, and have its owner send /team there."
)
ADD_TO_TEAM_CHAT = _("Add me to the admins' chat")
FINISH = _("Done")
ALL_SET = _("✅ All set. You can change this at any time with /settings.")

# /team
TEAM = _(
    "Link your groups to this chat. They will share what their admins call spam or not spam, "
    "and I will alert you about them here.\n<b>Everyone here will see quoted messages from the "
    "linked groups.</b> While any is linked, I do not check this chat for spam."
)
LINK = _("Link {title}")
UNLINK = _("✓ {title} (tap to unlink)")
UNLINK_FROM = _("Unlink from {title}")
TEAM_LINKED = _("✅ {title} is linked to this chat.")
TEAM_UNLINKED = _("{title} is no longer linked, and shares nothing with the others.")
TEAM_ASKED = _("This chat's owner has to approve that. I have asked them here.")
TEAM_REQUEST = _(
    "May {who} link <b>{title}</b> to this chat? What its admins call spam would count in your "
    "groups too. Only this chat's owner can decide."
)
APPROVE = _("Approve")
DECLINE = _("Decline")
TEAM_NEEDS_ACCOUNT = _(
    "I need to see whose groups to list, so send /team from your own account, not anonymously."
)
TEAM_NEEDS_OWNER = _("Only this chat's owner can start linking groups to it.")
TEAM_NOT_PUBLIC = _(
    "This chat is public, so anyone could read what I quote. Send /team in your admins' own "
    "private group."
)
TEAM_NOT_HERE = _(
    "I protect this group from spam, and an admins' chat gets no protection. Send /team in your "
    "admins' own private group."
)
TEAM_NO_GROUPS = _(
    "I know of no other group that you own. Add me to one, then send /team here again."
)
TEAM_WENT_PUBLIC = _("This chat has become public, so I have unlinked all groups from it.")
NOT_IN_TEAM_CHAT = _(
    "This is your admins' chat. Send that command in the group that you mean, or to me in private."
)
CHANGED_BY = _("⚙️ Changed by {who}:")

# /forget
FORGET_ASK = _(
    "Erase all that I store about this group: labels, statistics and settings? "
    "This cannot be undone. Only the owner can confirm."
)
FORGET_YES = _("Yes, erase everything")
FORGOTTEN = _("Everything about this group is erased. While I am a member, I start afresh.")

# /report
REPORT_TOTALS = _(
    "📊 <b>All time</b>\nMessages checked: {checked}\n"
    "Badges given: {badged}\n• confirmed: {confirmed}\n"
    "• rejected: {rejected}\n• undecided: {undecided}\n"
    "Removed automatically: {removed}\nBans given: {banned}\n"
    "Spam missed: {missed}\nLearned from admins: {spam} spam, {ham} not spam"
)
REPORT_PERIOD = _(
    "<b>{period}</b>: checked {checked}, badged {badged}, rejected {rejected}, missed {missed}"
)
TODAY = _("Today (UTC)")
LAST_7_DAYS = _("7 days")
LAST_30_DAYS = _("30 days")
REPORT_RIGHT = _("Decided badges that were right: {part} of {whole} ({share})")
REPORT_CAUGHT = _("Known spam that I caught: {part} of {whole} ({share})")
REPORT_TOO_LITTLE = _("Too few decisions so far to judge how well I do.")
SEEN_NEVER = _("I have seen no message here yet.")
LAST_SEEN = _("Last message seen: {when}")
CHART_TITLE = _("Spam per day")
CHART_CAUGHT = _("caught")
CHART_MISSED = _("missed")
CHART_WRONG = _("wrong badges")
