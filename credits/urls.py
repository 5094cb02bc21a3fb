from django.urls import path

from credits import views, webhook

urlpatterns = [
    path("buy/", views.buy, name="buy_credits"),
    path("purchases/<uuid:reference>/", views.show_purchase, name="purchase"),
    path("paypal/return/", views.back_from_paypal, {"approved": True}, name="paypal_return"),
    path("paypal/cancel/", views.back_from_paypal, {"approved": False}, name="paypal_cancel"),
    path("paypal/webhook/", webhook.paypal_webhook, name="paypal_webhook"),
]
