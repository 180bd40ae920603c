from games.models.absence import Heartbeat, Vacation
from games.models.game import Actor, Ending, Game, Status
from games.models.log import Action
from games.models.maps import MapCopy, UploadedMap
from games.models.moderation import Block, Report, StaffAction
from games.models.notice import Digest, Notice
from games.models.player import EndOrder, OrdersStop, Player
from games.models.position import Island, Piece
from games.models.talk import Invitation, Message, Offer

__all__ = [
    "Action",
    "Actor",
    "Block",
    "Digest",
    "EndOrder",
    "Ending",
    "Game",
    "Heartbeat",
    "Invitation",
    "Island",
    "MapCopy",
    "Message",
    "Notice",
    "Offer",
    "OrdersStop",
    "Piece",
    "Player",
    "Report",
    "StaffAction",
    "Status",
    "UploadedMap",
    "Vacation",
]
