"""Comparing what the players were told, and the mail and messages that came, with the database."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from tests.drill.phones import Phones
from tests.drill.players import Players
from tests.support.smtp import Smtp

Query = Callable[..., list[Any]]

_AWAITED_BUT_NOT_TOLD = """
    SELECT game.id FROM games_game game
    JOIN games_player player ON player.game_id = game.id AND player.seat = game.seat
    WHERE game.status = 'running' AND NOT EXISTS (
        SELECT FROM games_notice notice
        LEFT JOIN games_delivery delivery ON delivery.notice_id = notice.id
        WHERE notice.game_id = game.id AND notice.user_id = player.user_id
            AND notice.topic = 'turn' AND notice.seq = game.turn_seq
            AND 'sent' IN (notice.outcome, delivery.outcome)
    )
"""
# A mail that waits for hours is settled for the drill's purposes, if its player was told otherwise.
_UNSETTLED = """
    SELECT id FROM games_delivery WHERE due_at IS NOT NULL
    UNION ALL SELECT id FROM games_notice notice WHERE NOT is_fanned_out OR due_at IS NOT NULL AND (
        due_at < now() + interval '1 hour'
        OR NOT EXISTS (SELECT FROM games_delivery WHERE notice_id = notice.id AND outcome = 'sent')
    )
"""


def check_moves(query: Query, tables: list[Players]) -> dict[str, int]:
    for players in tables:
        sql = "SELECT seq, actor, request FROM games_action WHERE game_id = %s ORDER BY seq"
        log = query(sql, players.game.id)
        assert [seq for seq, *_ in log] == list(range(1, len(log) + 1))
        stored = {
            seq: {name: value for name, value in request.items() if name not in ("seat", "dice")}
            for seq, actor, request in log
            if actor == "player"
        }
        assert stored == players.acknowledged | players.unanswered, players.game.id
    return {
        "acknowledged moves": sum(len(players.acknowledged) for players in tables),
        "moves stored whose answer was lost": sum(len(players.unanswered) for players in tables),
    }


def all_is_settled(query: Query, hurry: bool) -> bool:
    if hurry:
        for table in ("accounts_mailserverstate", "games_target"):
            query(f"UPDATE {table} SET resting_until = NULL RETURNING id")
        for table in ("games_notice", "games_delivery"):
            query(
                f"UPDATE {table} SET due_at = now() WHERE due_at > now()"
                " AND first_tried_at < now() - interval '2 seconds' RETURNING id"
            )
    return not query(_UNSETTLED)


def check_phones(query: Query, phones: Phones) -> dict[str, int]:
    assert not query("SELECT id FROM games_delivery WHERE outcome IN ('failed', 'refused')")
    targets = query(
        "SELECT username, target.channel, count(*) FILTER (WHERE outcome = 'sent')"
        " FROM games_target target JOIN accounts_user u ON u.id = user_id"
        " LEFT JOIN games_delivery ON target_id = target.id"
        " WHERE switched_off_at IS NULL GROUP BY 1, 2"
    )
    assert len(targets) == phones.targets, "a device or a hook was given up"
    counts: Counter[str] = Counter()
    for name, channel, sent in targets:
        came = phones.count(name, channel)
        assert came >= sent, (name, channel)
        counts.update({f"{channel} messages": sent, "messages that came twice": came - sent})
    return counts


def check_mail(query: Query, smtp: Smtp) -> dict[str, int]:
    assert not query(_AWAITED_BUT_NOT_TOLD)
    assert not query("SELECT id FROM games_notice WHERE outcome IN ('failed', 'refused')")
    sent = query(
        "SELECT email, count(*) FROM games_notice JOIN accounts_user u ON u.id = user_id"
        " WHERE outcome = 'sent' GROUP BY email"
    )
    assert sent
    for address, count in sent:
        assert len({mail["Message-ID"] for mail in smtp.to(address)}) >= count, address
    mails = len({mail["Message-ID"] for mail in smtp.messages})
    return {"mails": mails, "mails that came twice": len(smtp.messages) - mails}
