from django.urls import path

from credits import views, webhook

urlpatterns = [
    path("buy/", views.buy, name="buy_credits"),
    path("purchases/<uuid:reference>/", views.show_purchase, name="purchase"),
    path("paypal/return/", views.paypal_return, name="paypal_return"),
    path("paypal/cancel/", views.paypal_cancel, name="paypal_cancel"),
    path("paypal/webhook/", webhook.paypal_webhook, name="paypal_webhook"),
]
