import pytest

from games.models import Message, PrivateMessage
from games.play import chat, private_messages
from tests.notices.inbox.mails import as_received, read_mailbox, reply_to
from tests.support.games import make_user, pass_turn, past_setup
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


@pytest.fixture
def family(imap):
    """The seats are blue's, her child Mia's and Fred's. It is blue's turn."""
    users = [make_user("blue"), make_user("Fred")]
    return without_mail_so_far(past_setup(3, users, companions=("Mia",)))


def test_a_reply_to_a_childs_turn_mail_is_the_parents_word_to_all(imap, clock, family):
    pass_turn(family)
    clock.shift(3600)
    [ours] = delivered()
    imap.receive(reply_to(as_received(ours), "Mia is at school."))
    read_mailbox()
    said = Message.objects.get()
    assert (said.author, said.text) == (family.players[0], "Mia is at school.")


def test_mail_about_a_childs_private_message_neither_quotes_it_nor_takes_a_reply(
    imap, clock, family
):
    _, mia, fred = (player.user for player in family.players)
    private_messages.send(family.game.pk, fred, mia.pk, "Shall we attack blue?")
    clock.shift(3600)
    [ours] = delivered()
    assert "attack" not in ours.body
    imap.receive(reply_to(as_received(ours), "Gladly."))
    read_mailbox()
    assert (Message.objects.count(), PrivateMessage.objects.count()) == (0, 1)
    assert [each.subject for each in delivered()] == ["Your reply wasn't posted"]
