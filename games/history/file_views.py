"""A user's own downloads and uploaded records."""

from collections.abc import Iterator

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.guests import signed_in_user
from games.engine.errors import BadRecord, Refusal
from games.engine.records import MAX_RECORD_BYTES
from games.history import uploads
from games.history.downloads import DOWNLOADS, records_zip, results_csv
from games.history.forms import RecordForm
from languages.formats import number
from languages.messages import t
from web.request_limits import MEGABYTE, accepts_upload


@login_required
@require_safe
def my_records(request: HttpRequest) -> StreamingHttpResponse:
    DOWNLOADS.spend(request.user)
    return _download(records_zip(signed_in_user(request)), "application/zip", "records.zip")


@login_required
@require_safe
def my_results(request: HttpRequest) -> StreamingHttpResponse:
    DOWNLOADS.spend(request.user)
    return _download(results_csv(signed_in_user(request)), "text/csv; charset=utf-8", "results.csv")


@accepts_upload(megabytes=MAX_RECORD_BYTES // MEGABYTE)
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def upload_record(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    form = RecordForm(request.POST, request.FILES) if request.method == "POST" else RecordForm()
    if form.is_valid():
        try:
            upload = uploads.keep_record(user, form.cleaned_data["record"].read())
        except BadRecord as error:
            form.add_error("record", _with_place(error))
        except Refusal as refusal:
            form.add_error("record", refusal.message)
        else:
            last = {"step": upload.outline["length"]}
            return redirect(reverse("upload_replay", args=[upload.pk], query=last))
    whole = user.records.filter(is_whole=True)
    kept = whole.only("owner", "players", "uploaded_at", "lapses_at", "size")
    context = {
        "form": form,
        "uploads": kept.order_by("-uploaded_at"),
        "guests_for": uploads.GUESTS_KEEP_FOR,
    }
    return render(request, "games/history/upload.html", context)


@login_required
@require_POST
def remove_upload(request: HttpRequest, record_id: str) -> HttpResponse:
    if uploads.remove_record(signed_in_user(request), record_id):
        messages.success(request, t("The game file was removed."))
    return redirect("upload_record")


def _download(content: Iterator[bytes], content_type: str, name: str) -> StreamingHttpResponse:
    disposition = f'attachment; filename="domination-{name}"'
    return StreamingHttpResponse(
        content, content_type, headers={"Content-Disposition": disposition}
    )


def _with_place(error: BadRecord) -> str:
    if error.action is None:
        return error.message
    # Translators: {reason} is a whole sentence that says what is wrong with that move.
    return t(
        "Action {number} (index {index} in the file): {reason}",
        number=number(error.action + 1),
        index=error.action,
        reason=error.message,
    )
