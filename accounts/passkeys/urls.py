"""Routes the pages for passkeys and the second factor, under /accounts/."""

from django.urls import path

from accounts.passkeys import second_factor_views, views

urlpatterns = [
    path("login/passkey/", views.sign_in, name="passkey_sign_in"),
    path("passkeys/", views.passkeys, name="passkeys"),
    path("passkeys/<int:passkey_id>/remove/", views.remove, name="remove_passkey"),
    path("second-factor/", second_factor_views.ask, name="second_factor"),
    path("second-factor/new/", second_factor_views.enrol, name="second_factor_enrol"),
    path("second-factor/new/<key>/", second_factor_views.open_link, name="second_factor_link"),
]
