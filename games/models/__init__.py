"""The tables of games: fields and constraints, and no rules."""

from games.models._bulletins import Bulletin
from games.models._deliveries import Delivery, Target
from games.models._invitations import Invitation, InvitationMail, StoppedAddress
from games.models._lost_seats import LostSeat
from games.models._push_key import PushKey
from games.models._reviews import Review
from games.models.absence import Heartbeat, Vacation
from games.models.game import Actor, Cause, Ending, Game, Outcome, Status, Unrated
from games.models.log import Action
from games.models.maps import MapCopy, UploadedMap
from games.models.moderation import Block, Report, StaffAction
from games.models.notice import Digest, Notice
from games.models.player import EndOrder, OrdersStop, Player
from games.models.position import Island, Piece
from games.models.results import Career, Result, Rivalry
from games.models.summary import LogSummary
from games.models.talk import Message, Offer
from games.models.tokens import ApiToken
from games.models.uploads import RecordPart, UploadedRecord

__all__ = [
    "Action",
    "Actor",
    "ApiToken",
    "Block",
    "Bulletin",
    "Career",
    "Cause",
    "Delivery",
    "Digest",
    "EndOrder",
    "Ending",
    "Game",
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
    "Unrated",
    "UploadedMap",
    "UploadedRecord",
    "Vacation",
]
