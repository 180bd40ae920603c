"""What every way of installing the site must be able to do."""

import re

from languages.messages import t
from languages.speaking import speaking
from tests.support.api_game import ApiGame


def assert_serves_pages_and_moves(site):
    ann, ben = site.make_players("ann", "ben")
    game = ApiGame(site, [ann, ben])
    game.play(6)
    for page in ("/", "/rules/", "/accounts/login/", f"/games/{game.id}/"):
        reply = site.request(page)
        assert reply.status == 200, page
        linked = re.findall(r'"(/static/[^"#]+\.(?:css|js))"', reply.body.decode())
        assert linked
        for url in linked:
            file = site.request(url, headers={"Accept-Encoding": "br, gzip"})
            assert file.status == 200, url
            assert "immutable" in file.headers["Cache-Control"]
            assert file.headers["Content-Encoding"] or len(file.body) < 500
    for language in ("de", "es", "fr"):
        page = site.request("/", headers={"Accept-Language": language}).body.decode()
        assert f'<html lang="{language}"' in page
        with speaking(language):
            assert t("Play with friends") in page
        assert "Play with friends" not in page
    assert site.request(f"/games/{game.id}/picture.png").body.startswith(b"\x89PNG")
    # Without its font the picture would come all the same, but with no words.
    fonts = site.shell(
        "from games.drawing.tiles import FONT as f; print(f.is_file(), *f.parent.iterdir())"
    )
    assert fonts.startswith("True")
    assert "LICENSE.txt" in fonts
