"""Words the one rule for passwords whose sentence Django joins from pieces."""

from django.contrib.auth.password_validation import UserAttributeSimilarityValidator

from languages.messages import t


class SimilarityValidator(UserAttributeSimilarityValidator):
    def get_error_message(self) -> str:
        return t("This password is too similar to your name or email address.")

    def get_help_text(self) -> str:
        return t("Your password can’t be too similar to your name or email address.")
