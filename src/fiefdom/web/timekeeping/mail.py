"""Sending one e-mail."""

from smtplib import SMTPAuthenticationError, SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage, get_connection

from fiefdom.core.text import say
from fiefdom.web.timekeeping.delivery import TIMEOUT_SECONDS, Outcome


def send(address: str, subject: str, body: str) -> Outcome:
    if not settings.EMAIL_HOST:
        return Outcome(say("This server is not set up to send e-mail."))
    no_autoreply = {"Auto-Submitted": "auto-generated"}
    server = get_connection(timeout=TIMEOUT_SECONDS)
    try:
        EmailMessage(subject, body, to=[address], headers=no_autoreply, connection=server).send()
    except SMTPRecipientsRefused as refusal:
        is_final = all(code >= 500 for code, _ in refusal.recipients.values())
        return Outcome(say("The mail server refused the address."), is_final)
    except SMTPAuthenticationError:
        return Outcome(say("The mail server refused Fiefdom's password."))
    except OSError:
        return Outcome(say("The mail server could not be reached, or did not take it."))
    return Outcome()
