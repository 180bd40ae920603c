"""Lists the messages of Django and allauth that a player can meet, for the extractor to find.

Their own translations use the formal "you". Ours come first, as long as the English is the same.
"""

from django.utils.translation import gettext_lazy, ngettext_lazy

FIELDS = (
    gettext_lazy("This field is required."),
    gettext_lazy("Enter a valid email address."),
    gettext_lazy("Enter a valid date."),
    gettext_lazy("Enter a valid date/time."),
    gettext_lazy("Enter a whole number."),
    gettext_lazy("Select a valid choice. %(value)s is not one of the available choices."),
    gettext_lazy("Ensure this value is less than or equal to %(limit_value)s."),
    gettext_lazy("Ensure this value is greater than or equal to %(limit_value)s."),
    ngettext_lazy(
        "Ensure this value has at most %(limit_value)d character (it has %(show_value)d).",
        "Ensure this value has at most %(limit_value)d characters (it has %(show_value)d).",
    ),
    gettext_lazy("Null characters are not allowed."),
    gettext_lazy("The submitted file is empty."),
)
PASSWORD_RULES = (
    ngettext_lazy(
        "This password is too short. It must contain at least %d character.",
        "This password is too short. It must contain at least %d characters.",
    ),
    ngettext_lazy(
        "Your password must contain at least %(min_length)d character.",
        "Your password must contain at least %(min_length)d characters.",
    ),
    gettext_lazy("This password is too common."),
    gettext_lazy("Your password can’t be a commonly used password."),
    gettext_lazy("This password is entirely numeric."),
    gettext_lazy("Your password can’t be entirely numeric."),
)
ALLAUTH = (
    gettext_lazy("Username"),
    gettext_lazy("Email"),
    gettext_lazy("Email address"),
    gettext_lazy("Code"),
    gettext_lazy("Password"),
    gettext_lazy("Password (again)"),
    gettext_lazy("Current Password"),
    gettext_lazy("New Password"),
    gettext_lazy("New Password (again)"),
    gettext_lazy("Use your password"),
    gettext_lazy("Send me a sign-in code"),
    gettext_lazy("You must type the same password each time."),
    gettext_lazy("Please type your current password."),
    gettext_lazy("Incorrect password."),
    gettext_lazy("Invalid login."),
    gettext_lazy("Be patient, you are sending too many requests."),
    gettext_lazy("You cannot remove your primary email address (%(email)s)."),
    gettext_lazy(
        "Unable to confirm %(email)s because it is already confirmed by a different account."
    ),
)
