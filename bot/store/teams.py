"""Teams: groups that share their labels, and the admins' chat where they are told about them.

A group's `team_id` is the id of that chat. The chat's own row has it too while any is linked.
"""

from sqlite_utils import Database

from bot.store.groups import Group, Groups


class Teams:
    def __init__(self, db: Database, groups: Groups) -> None:
        self._sql, self._groups = db.conn.execute, groups

    def groups_of(self, team_id: int) -> list[Group]:
        return self._groups.all("team_id = ?1 AND id != ?1", team_id)

    def teammates(self, group: Group) -> list[int]:
        """The ids of the other groups in this one's team."""
        if group.team_id is None:
            return []
        sql = "SELECT id FROM groups WHERE team_id = ?1 AND id NOT IN (?1, ?2)"
        return [chat_id for (chat_id,) in self._sql(sql, (group.team_id, group.id))]

    def link(self, group_id: int, team_id: int) -> None:
        self.leave(group_id)
        self._sql("UPDATE groups SET team_id = ?1 WHERE id IN (?1, ?2)", (team_id, group_id))

    def leave(self, chat_id: int) -> None:
        """Unlink a group, and have its cards removed. If it is a team's chat, unlink them all."""
        group = self._groups.get(chat_id)
        if not group or group.team_id is None:
            return
        for each in self.groups_of(chat_id) if group.is_team_chat else [group]:
            self._sql("UPDATE groups SET team_id = NULL WHERE id = ?", (each.id,))
            sql = "UPDATE bot_messages SET remove_at = 0 WHERE chat_id = ? AND group_id = ?"
            self._sql(sql, (group.team_id, each.id))
        if not self.groups_of(group.team_id):
            self._sql("UPDATE groups SET team_id = NULL WHERE id = ?", (group.team_id,))

    def move(self, old_id: int, new_id: int) -> None:
        self._sql("UPDATE groups SET team_id = ? WHERE team_id = ?", (new_id, old_id))
