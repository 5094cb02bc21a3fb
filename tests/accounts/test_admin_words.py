import re
import smtplib
import socket
import ssl
from html import unescape

import pytest

from accounts.mail_tally import mail_health, record_failure
from accounts.models import Invitation, User
from chat import conversation
from credits.models import PayPalEvent, Purchase, StrayPayment
from games.table import Actor, Mode
from games.table.catalogue import CATALOGUE
from tests.games.playing import ROLL, client_of, new_game, play
from tests.support.crawling import crawl

# What people typed, what programs read, and words that French shares with English.
THE_SAME = re.compile(
    r"[^a-z]*|.*(@example|http://|move).*|[0-9a-f-]{32,}|Yams.*|Boss|Bob|Zoë|Rude"
    r"|Credits for a test|Redis|PayPal|SQLite.*|yams check.*|"
    r"Action|Permissions|Total|Date|(› )?Chat|Tables|Dot"
)


def fill_the_admin():
    boss, bob = User.objects.get(username="BOSS"), User.objects.get(username="BOB")
    game = new_game(boss, bob, "Zoë", "@bot:easy")
    play(game, boss, ROLL)
    conversation.post(game, Actor(Mode.LIVE, boss.pk), "key", "Rude")
    client_of(bob).post(f"/games/{game}/chat/1/report/")
    Invitation.objects.create(), StrayPayment.objects.create(capture_id="A", amount="5.00 USD")
    purchase = Purchase.objects.create(user=bob, credits=1, cents=1, currency="EUR", sandbox=False)
    PayPalEvent.objects.create(purchase=purchase, event_id="E", event_type="PAYMENT")


def texts_of(page):
    shown = re.sub(r"(?s)<(script|svg|ul class=.remarks).*?</(script|svg|ul)>", "", page.text)
    return {" ".join(unescape(text).split()) for text in re.split(r"<[^>]*>", shown)}


@pytest.mark.slow
def test_nothing_in_the_french_admin_is_english(admins, bob):
    fill_the_admin()
    english, titles = {}, {str(game.title) for game in CATALOGUE.values()}
    for link, page in list(crawl(admins, "/admin/", within="/admin/")):
        french = admins.get(link.path, link.fields, headers={"Accept-Language": "fr"})
        same = texts_of(page) & texts_of(french) - titles
        english |= {text: link.path for text in same if not THE_SAME.fullmatch(text)}
    assert not english, "\n".join(map(str, english.items()))


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("error", "words"),
    [
        (smtplib.SMTPSenderRefused(553, b"Not yours", "a@b.c"), "FROM. (553 Not yours)"),
        (smtplib.SMTPAuthenticationError(535, b"Can't"), "password in EMAIL_URL. (535 Can't)"),
        (smtplib.SMTPRecipientsRefused({"a@b.c": (550, b"<a@b.c> no")}), "address. (550 <…> no)"),
        (socket.gaierror(-2, "Name not known"), "port in EMAIL_URL. (Name not known)"),
        (ssl.SSLCertVerificationError(1, "expired"), "and its port. (expired)"),
        (ValueError(), "could not be sent."),
    ],
)
def test_a_mails_failure_is_told_in_words(error, words):
    record_failure(error)
    assert mail_health().last_cause.endswith(words)
