import pytest

from accounts.models import MailTopic, User

EARLIER_KINDS = [topic.value for topic in MailTopic if topic != MailTopic.NEWS]


@pytest.mark.parametrize(
    ("stored", "choice"),
    [
        ({}, "at_once"),
        ({"end": "never"}, "at_once"),
        (dict.fromkeys(EARLIER_KINDS, "never"), "never"),
        (dict.fromkeys(EARLIER_KINDS, "never") | {"turn": "digest"}, "digest"),
        ({"news": "never"}, "never"),
    ],
)
def test_until_it_is_chosen_other_news_comes_no_sooner_than_the_rest(stored, choice):
    assert User(mail_choices=stored).mail_choice(MailTopic.NEWS) == choice
