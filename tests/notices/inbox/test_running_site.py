from tests.notices.inbox.mails import SENDER, report
from tests.support.programs import wait_for


def test_a_celery_worker_reads_the_mailbox(dovecot, redis, smtp, new_site):
    dovecot.empty()
    urls = {"REDIS_URL": redis.url, "EMAIL_URL": smtp.url, "IMAP_URL": dovecot.url}
    site = new_site(EMAIL_FROM=SENDER, WEB_CONCURRENCY="1", **urls).start()
    site.shell("from tests.support.mail import member, queued; queued(member('Ada').email)")
    dovecot.receive(report(smtp.wait_for("ada@example.org"), to="ada@example.org"))
    # Rather than wait half a minute for beat.
    site.shell("from domination_site.celery import app; app.send_task('games.read_mail')")
    wait_for(lambda: dovecot.count() == 0, "the bounce to be read")
    assert "bounced: 550 5.1.1 User unknown" in site.log
