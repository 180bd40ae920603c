"""Shows accounts in Django's admin."""

from allauth.account.decorators import secure_admin_login
from allauth.mfa.admin import Authenticator
from django.conf import settings
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.functional import lazy

from accounts.models import User

admin.site.site_header = admin.site.site_title = lazy(lambda: settings.SITE_NAME, str)()
# The admin's own sign-in form has no rate limit.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
# Only a command removes a second factor. Importing allauth's module has registered its page.
admin.site.unregister(Authenticator)


@admin.register(User)
class AccountAdmin(UserAdmin):  # type: ignore[type-arg]
    """Appoints staff. Suspending and renaming touch games, so the staff pages do those."""

    list_display = ["username", "email", "date_joined", "is_active", "is_staff", "is_guest"]
    list_filter = ["is_staff", "is_active", "is_guest"]
    search_fields = ["username", "email"]
    readonly_fields = ["username", "email", "is_active", "date_joined", "last_login", "deleted_at"]
    fieldsets = [
        (None, {"fields": [*readonly_fields, "password"]}),
        ("Powers", {"fields": ["is_staff", "is_superuser"]}),
    ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).filter(owner=None)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False
