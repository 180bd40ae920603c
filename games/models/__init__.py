"""The tables of games: fields and constraints, and no rules."""

from games.models.absence import Heartbeat, Vacation
from games.models.alarms import Alarm
from games.models.backups import BackupState
from games.models.game import Actor, Cause, Ending, Game, Outcome, Status, Unrated
from games.models.invitations import Invitation, InvitationMail, LostSeat, StoppedAddress
from games.models.log import Action, LogSummary
from games.models.maps import Edition, MapCopy
from games.models.moderation import Block, Report, StaffAction
from games.models.notices import Delivery, Digest, GeneralNotice, Notice, PushKey, Target
from games.models.player import EndOrder, OrdersStop, Player
from games.models.position import Island, Piece
from games.models.results import Career, Result, Rivalry
from games.models.talk import Message, Offer, PrivateMessage
from games.models.tokens import ApiToken
from games.models.trials import Trial
from games.models.uploads import RecordPart, Review, UploadedRecord

__all__ = [
    "Action",
    "Actor",
    "Alarm",
    "ApiToken",
    "BackupState",
    "Block",
    "Career",
    "Cause",
    "Delivery",
    "Digest",
    "Edition",
    "EndOrder",
    "Ending",
    "Game",
    "GeneralNotice",
    "Heartbeat",
    "Invitation",
    "InvitationMail",
    "Island",
    "LogSummary",
    "LostSeat",
    "MapCopy",
    "Message",
    "Notice",
    "Offer",
    "OrdersStop",
    "Outcome",
    "Piece",
    "Player",
    "PrivateMessage",
    "PushKey",
    "RecordPart",
    "Report",
    "Result",
    "Review",
    "Rivalry",
    "StaffAction",
    "Status",
    "StoppedAddress",
    "Target",
    "Trial",
    "Unrated",
    "UploadedRecord",
    "Vacation",
]
