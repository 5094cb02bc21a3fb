"""allauth's routes and names, without the pages that this site has no use for."""

from allauth.account import views as allauth_views
from django.urls import include, path, re_path

from accounts.views import email, first_admin, login, pages, passwords, profile, signup

account_patterns = [
    path("signup/", signup.sign_up, name="account_signup"),
    re_path(r"^invitation/(?P<token>[^/]{1,100})/$", signup.invited, name="invitation"),
    path("confirm-email/", signup.mail_sent, name="account_email_verification_sent"),
    path("login/", login.LoginView.as_view(), name="account_login"),
    path("logout/", allauth_views.logout, name="account_logout"),
    path("reauthenticate/", login.ConfirmView.as_view(), name="account_reauthenticate"),
    path("2fa/", include("allauth.mfa.urls")),
    re_path(r"^first-admin/(?P<key>[-:\w]+)/$", first_admin.make_first_admin, name="first_admin"),
    path("inactive/", allauth_views.account_inactive, name="account_inactive"),
    path("email/", email.change, name="account_email"),
    re_path(r"^confirm-email/(?P<key>[-:\w]+)/$", email.confirm, name="account_confirm_email"),
    path("password/set/", passwords.choose, name="account_set_password"),
    path("password/change/", passwords.ChangeView.as_view(), name="account_change_password"),
    path("password/reset/", passwords.reset, name="account_reset_password"),
    path("password/reset/done/", passwords.reset_sent, name="account_reset_password_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        passwords.ResetFromKeyView.as_view(),
        name="account_reset_password_from_key",
    ),
]

urlpatterns = [
    path("accounts/", include(account_patterns)),
    path("admin/login/", login.AdminLoginView.as_view()),  # ahead of the admin's own
    path("profile/", profile.profile, name="profile"),
    path("profile/name/", profile.change_name, name="change_name"),
    path("profile/data.json", profile.download, name="download_data"),
    path("profile/delete/", profile.delete, name="delete_account"),
    path("terms/", pages.legal, {"template": "accounts/terms.html"}, name="terms"),
    path("privacy/", pages.legal, {"template": "accounts/privacy.html"}, name="privacy"),
]
