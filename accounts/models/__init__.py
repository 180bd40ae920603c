"""Defines the tables of accounts and their mail."""

from accounts.models.address_claim import AddressClaim
from accounts.models.mail import (
    AccountMail,
    HandledReply,
    HeldWords,
    InboxState,
    MailServerState,
    QueuedMail,
    SendStatus,
    SentMail,
)
from accounts.models.rate_count import RateCount
from accounts.models.user import (
    MAX_SLEEP_HOURS,
    FormerName,
    MailChoice,
    MailTopic,
    User,
)

__all__ = [
    "MAX_SLEEP_HOURS",
    "AccountMail",
    "AddressClaim",
    "FormerName",
    "HandledReply",
    "HeldWords",
    "InboxState",
    "MailChoice",
    "MailServerState",
    "MailTopic",
    "QueuedMail",
    "RateCount",
    "SendStatus",
    "SentMail",
    "User",
]
