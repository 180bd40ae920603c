from urllib.parse import urlencode

from django.http import HttpRequest


def come_back(request: HttpRequest) -> dict[str, str]:
    """The query that brings a reader back here from the header's sign-in and sign-up links."""
    if request.path.startswith("/accounts/"):
        target = request.GET.get("next", "")
    else:
        target = request.get_full_path() if request.method == "GET" and request.path != "/" else ""
    return {"come_back": f"?{urlencode({'next': target})}" if target else ""}
