"""What the tests do as a buyer, as PayPal's messenger, and as the clock."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from html import unescape
from io import StringIO
from threading import Barrier

from django.core.management import call_command
from django.db import connection
from django.db.models import F
from django.test import Client

from credits import ledger
from credits.models import Purchase


class Buyer:
    def __init__(self, user, paypal):
        self.user = user
        self.paypal = paypal
        self.client = Client()
        self.client.force_login(user)

    @property
    def balance(self):
        return ledger.balance(self.user)

    def order(self, pack=40):
        response = self.client.post("/credits/buy/", {"pack": pack})
        order = self.paypal.orders[response.url.rpartition("/")[2]]
        assert response.url == order.approval_url
        return order

    def come_back(self, order):
        return self.read(order.return_url)

    def buy(self, pack=40):
        order = self.order(pack).approve()
        self.come_back(order)
        return order

    def look_at(self, order):
        return self.read(purchase_of(order).get_absolute_url())

    def read(self, url):
        return text_of(self.client.get(url, follow=True))


def text_of(response):
    main = response.content.decode().partition("<main")[2].partition("</main>")[0]
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", "<" + main)).split())


def waiting_for(admin):
    """The titles under "Needs a person" on the status page."""
    return [finding.title for finding in admin.get("/admin/").context["attention"]]


def key_on(response):
    return re.search(r'name="key" value="(\w+)"', response.text)[1]


def purchase_of(order):
    return Purchase.objects.get(order_id=order.id)


def deliver(delivery):
    response = Client(enforce_csrf_checks=True).post(
        "/credits/paypal/webhook/", delivery.body, "application/json", headers=delivery.headers
    )
    return response.status_code


def sweep(*arguments, after=timedelta(minutes=5)):
    Purchase.objects.update(
        created_at=F("created_at") - after, next_check_at=F("next_check_at") - after
    )
    call_command("sweep_payments", *arguments, stdout=(printed := StringIO()))
    return printed.getvalue()


def at_once(*jobs):
    """Runs each job in its own thread; returns what each returned or raised."""
    start = Barrier(len(jobs))

    def run(job):
        start.wait()
        try:
            return job()
        except Exception as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))
