from accounts.mail.account_mail import prepare_account_mail
from accounts.mail.queue import Round
from accounts.models import AccountMail


def send_due() -> int:
    """Send a bounded batch of the mail that is due, and say how many rows were settled."""
    with Round() as mail:
        mail.deliver(AccountMail.objects.all(), prepare_account_mail)
    return mail.settled
