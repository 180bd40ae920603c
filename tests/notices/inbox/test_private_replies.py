import pytest

from games.models import Message, PrivateMessage
from games.play import chat, private_messages
from tests.notices.inbox.mails import as_received, read_mailbox, reply_to
from tests.support.games import past_setup
from tests.support.mail import delivered, without_mail_so_far

pytestmark = pytest.mark.django_db


def test_a_reply_to_a_private_message_stays_private_even_when_held_back(imap, clock):
    table = without_mail_so_far(past_setup(seats=3))
    red, blue, _ = (player.user for player in table.players)
    private_messages.send(table.game.pk, red, blue.pk, "Shall we make peace?")
    clock.shift(3600)
    [ours] = delivered()
    imap.receive(reply_to(as_received(ours), "Gladly.\n\n-- \nBlue, 0171 555 0123"))
    read_mailbox()
    chat.settle_held_words(table.game.pk, blue, blue.held_words.get().pk, post=True)
    first, second = PrivateMessage.objects.filter(writer=blue, reader=red).order_by("pk")
    assert (first.text, "0171" in second.text) == ("Gladly.", True)
    assert not Message.objects.exists()
