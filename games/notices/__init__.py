"""Words notices, and sends them by mail, push and chat apps.

To add a kind of notice:

- Not about one game: call `general.announce`. Nothing else is needed.
- A line for a seated player: add a `Kind` in `games/store/seat_notices.py`, word it in
  `games/play/seat_notice_text.py`, and call `games.play.seat_notices.tell`.
- With its own switch in the settings: add a `MailTopic` in `accounts/models/user.py`, word it in
  `text.py`, say in `recheck.py` when it is still true, and call `games.play.notify.notify`.
"""
