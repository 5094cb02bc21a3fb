"""An order as the fake PayPal keeps it, with what a buyer or a merchant can do to it."""

import secrets
from decimal import Decimal

PAYER = {
    "name": {"given_name": "Zoë", "surname": "Ștefănescu 美咲"},
    "email_address": "payer@example.org",
}
ERRORS = {
    400: (
        "INVALID_REQUEST",
        "Request is not well-formed, syntactically incorrect, or violates schema.",
    ),
    401: (
        "AUTHENTICATION_FAILURE",
        "Authentication failed due to missing authorization header,"
        " or invalid authentication credentials.",
    ),
    404: ("RESOURCE_NOT_FOUND", "The specified resource does not exist."),
    422: (
        "UNPROCESSABLE_ENTITY",
        "The requested action could not be performed, semantically incorrect,"
        " or failed business validation.",
    ),
    429: ("RATE_LIMIT_REACHED", "Too many requests."),
    500: ("INTERNAL_SERVER_ERROR", "An internal server error occurred."),
}


def new_id():
    return secrets.token_hex(9).upper()[:17]


def error(status, issue=None):
    name, message = ERRORS[status]
    details = {"details": [{"issue": issue}]} if issue else {}
    return status, {"name": name, "message": message, "debug_id": "abc123", **details}


class Order:
    def __init__(self, paypal, request):
        self.paypal = paypal
        self.request = request
        self.id = new_id()
        self.status = "PAYER_ACTION_REQUIRED"
        self.gone = False
        self.amount = dict(request["purchase_units"][0]["amount"])
        self.approval_url = f"{paypal.url}/checkoutnow/{self.id}"
        context = request["payment_source"]["paypal"]["experience_context"]
        self.return_url = f"{context['return_url']}?token={self.id}&PayerID=BUYER"
        self.cancel_url = f"{context['cancel_url']}?token={self.id}"
        # What capturing will do; a test may change these first.
        self.refusal = None
        self.capture_status = "COMPLETED"
        self.capture_reason = None
        self.capture_amount = dict(self.amount)
        self.next_capture_id = new_id()

        self.capture_id = None
        self.refunds = []

    def approve(self):
        self.status = "APPROVED"
        return self

    def try_to_capture(self):
        """Returns the issue, if PayPal refuses."""
        if self.capture_id:
            return "ORDER_ALREADY_CAPTURED"
        if self.status != "APPROVED":
            return "ORDER_NOT_APPROVED"
        if not self.refusal:
            self.status, self.capture_id = "COMPLETED", self.next_capture_id
        return self.refusal

    def refund(self, value, status="COMPLETED"):
        """Refunds as the merchant would, and returns the event."""
        refund = self._refund(value, status)
        self.refunds.append(refund)
        total = sum(Decimal(each["amount"]["value"]) for each in self.refunds)
        refund["seller_payable_breakdown"] = {"total_refunded_amount": self._money(total)}
        whole = total == Decimal(self.capture_amount["value"])
        self.capture_status = "REFUNDED" if whole else "PARTIALLY_REFUNDED"
        return self.paypal.event("PAYMENT.CAPTURE.REFUNDED", refund)

    def charge_back(self, value, at=None):
        """Returns the event. The order shows nothing of it, which is the harder case."""
        reversal = self._refund(f"-{value}", "COMPLETED")
        return self.paypal.event("PAYMENT.CAPTURE.REVERSED", reversal, at)

    def end_dispute(self, outcome_code, at=None):
        dispute = {
            "dispute_id": "PP-D-1",
            "disputed_transactions": [{"seller_transaction_id": self.capture_id}],
            "dispute_outcome": {"outcome_code": outcome_code},
        }
        return self.paypal.event("CUSTOMER.DISPUTE.RESOLVED", dispute, at)

    def approved_event(self, **json_options):
        return self.paypal.event("CHECKOUT.ORDER.APPROVED", self.as_json(), **json_options)

    def capture_event(self, name="COMPLETED", without=None):
        resource = self.capture_resource()
        resource.pop(without, None)
        return self.paypal.event(f"PAYMENT.CAPTURE.{name}", resource)

    def as_json(self):
        unit = {**self.request["purchase_units"][0], "amount": dict(self.amount)}
        order = {"id": self.id, "status": self.status, "purchase_units": [unit]}
        if self.capture_id:
            unit["payments"] = {"captures": [self._capture()], "refunds": list(self.refunds)}
        if self.status == "PAYER_ACTION_REQUIRED":
            return order | {"links": [{"href": self.approval_url, "rel": "payer-action"}]}
        return order | {"payer": PAYER}

    def capture_resource(self):
        return self._capture() | {"supplementary_data": {"related_ids": {"order_id": self.id}}}

    def _capture(self):
        details = {"status_details": {"reason": self.capture_reason}} if self.capture_reason else {}
        unit = self.request["purchase_units"][0]
        return {
            **details,
            **{name: unit[name] for name in ("invoice_id", "custom_id") if name in unit},
            "id": self.capture_id,
            "status": self.capture_status,
            "amount": self.capture_amount,
            "links": [{"href": f"{self.paypal.url}/v2/checkout/orders/{self.id}", "rel": "up"}],
        }

    def _refund(self, value, status):
        capture = f"{self.paypal.url}/v2/payments/captures/{self.capture_id}"
        return {
            "id": new_id(),
            "status": status,
            "amount": self._money(value),
            "links": [{"href": capture, "rel": "up"}],
        }

    def _money(self, value):
        return {"currency_code": self.capture_amount["currency_code"], "value": str(value)}
