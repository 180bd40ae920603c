"""Reading a mail server's refusal.

The number says little: 550 also stands for a missing password, a sending limit or a spam filter.
An address is dead only if the reply says so, by its status (RFC 3463) or in words.
"""

import re

# Servers repeat the address, and one such as sender@example.org must not read as a cause.
_ADDRESS = re.compile(r"[^\s<>()]+@[^\s<>()]+")
_STATUS = re.compile(r"(?<![\d.])5\.(\d{1,3}\.\d{1,3})(?!\.?\d)")
# No such mailbox; no such domain; bad syntax; moved away; a domain that takes no mail.
_DEAD_STATUSES = {"1.1", "1.2", "1.3", "1.6", "1.10"}
# Statuses that leave the cause to the words. Any other names a cause, and not a dead address.
_VAGUE_STATUSES = {"0.0", "1.0", "2.0", "2.1", "3.0", "5.0"}
_WHO = r"(user|recipient|mailbox|account|address|addressee)"
_DEAD = re.compile(
    rf"\b(no such|unknown|invalid|non-?existent|not a valid) (local |e-?mail )?{_WHO}"
    rf"|\b{_WHO}\W+(is |was |has been )?"
    r"(unknown|not found|(does not|doesn't) exist|disabled|deactivated)"
    r"|account that you tried to reach is (disabled|inactive)"
    r"|no mailbox here|user doesn't have a \S+ account"
)
# These overrule the rest: a server that checks the site's own address quotes the same verdicts.
_ABOUT_SOMETHING_ELSE = re.compile(
    r"\b(sender|from address|mail from|auth|authenticat\w+|log ?in|quota|limit|spam)\b"
    r"|\brelay(ing)? (access )?(denied|not)|\b(unable to|not permitted to) relay"
)


def says_address_is_dead(code: int, reply: str) -> bool:
    words = " ".join(_ADDRESS.sub(" ", reply).lower().split())
    if code // 100 != 5 or _ABOUT_SOMETHING_ELSE.search(words):
        return False
    if (status := _STATUS.search(words)) and status[1] not in _VAGUE_STATUSES:
        return status[1] in _DEAD_STATUSES
    return code == 556 or bool(_DEAD.search(words))  # RFC 7504: the domain takes no mail


def without_addresses(reply: str) -> str:
    return _ADDRESS.sub("…", reply)
