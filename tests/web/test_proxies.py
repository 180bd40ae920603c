import pytest

from accounts.rate_limits import visitor_key

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("count", "forwarded", "address", "advice"),
    [
        (
            2,
            "192.0.2.7",
            "192.0.2.7",
            "PROXY_COUNT is 2, but a request came through 1. Set it to 1",
        ),
        (3, "192.0.2.7, 192.0.2.8", "192.0.2.7", "Set it to 2"),
        (1, "", "127.0.0.1", "no address in X-Forwarded-For"),
        (1, "unknown", "127.0.0.1", "no address in X-Forwarded-For"),
        (0, "192.0.2.7", "127.0.0.1", "PROXY_COUNT is 0"),
        (1, "forged, 192.0.2.7:50123", "192.0.2.7", None),
        (2, "forged, [2001:db8::1]:50123, 192.0.2.8", "2001:db8::/64", None),
        (1, "2001:db8::1", "2001:db8::/64", None),
    ],
)
def test_sign_in_works_and_a_wrong_count_is_named_once(
    client, settings, caplog, count, forwarded, address, advice
):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = count
    for _ in range(2):
        form = {"login": "nobody", "password": "wrong"}
        response = client.post("/accounts/login/", form, headers={"X-Forwarded-For": forwarded})
        assert response.status_code == 200
    assert visitor_key(response.wsgi_request) == address
    assert [advice in message for message in caplog.messages] == ([True] if advice else [])


def test_plain_http_through_a_sound_proxy_is_still_redirected(client, settings):
    settings.SECURE_SSL_REDIRECT = True
    headers = {"X-Forwarded-For": "192.0.2.7", "X-Forwarded-Proto": "http"}
    response = client.get("/rules/", headers=headers)
    assert response["Location"] == "https://testserver/rules/"
    assert all(cookie["secure"] for cookie in response.cookies.values())
