"""The shapes of `ChatMember`, without their `user`."""

DAY = 24 * 3600
OWNER = {"status": "creator", "is_anonymous": False}
MEMBER = {"status": "member"}
LEFT = {"status": "left"}

_OTHER_RIGHTS = """can_be_edited is_anonymous can_manage_video_chats can_promote_members
    can_change_info can_invite_users can_post_stories can_edit_stories can_delete_stories"""
_PERMISSIONS = """can_send_messages can_send_audios can_send_documents can_send_photos
    can_send_videos can_send_video_notes can_send_voice_notes can_send_polls
    can_send_other_messages can_add_web_page_previews can_react_to_messages can_edit_tag
    can_change_info can_invite_users can_pin_messages can_manage_topics"""
PERMISSIONS = _PERMISSIONS.split()


def administrator(delete, restrict):
    return dict.fromkeys(_OTHER_RIGHTS.split(), False) | {
        "status": "administrator",
        "can_manage_chat": True,
        "can_delete_messages": delete,
        "can_restrict_members": restrict,
    }


def restricted(permissions, until_date=0, is_member=True):
    """Only granting every permission lifts a restriction."""
    granted = {name: bool(permissions.get(name)) for name in PERMISSIONS}
    granted["can_react_to_messages"] = permissions.get(
        "can_react_to_messages", granted["can_send_messages"]
    )
    if all(granted.values()):
        return MEMBER if is_member else LEFT
    return {"status": "restricted", "is_member": is_member, "until_date": until_date, **granted}


def kicked(until_date=0):
    return {"status": "kicked", "until_date": until_date}


def until(date, now):
    """Under 30 seconds or over 366 days away means forever, which is 0."""
    return int(date) if date and 30 <= date - now <= 366 * DAY else 0


def is_admin(member):
    return member["status"] in ("creator", "administrator")


def is_present(member):
    return member.get("is_member", member["status"] not in ("left", "kicked"))


def is_muted(member):
    return not member.get("can_send_messages", True)
