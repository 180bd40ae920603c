from languages.messages import t
from languages.speaking import speaking
from tests.support.api_game import ApiGame
from tests.support.smtp import text_of

READERS = {"greta": "de", "pablo": "es", "margot": "fr", "ada": "en"}
BUTTONS = ("Place your castle", "Take your turn")
SET_LANGUAGES = f"""
from accounts.models import User
for name, language in {READERS!r}.items():
    User.objects.filter(username=name).update(language=language)
"""


def test_a_celery_worker_calls_each_player_in_their_own_language(site, smtp):
    tokens = site.make_players(*READERS)
    site.shell(SET_LANGUAGES)
    game = ApiGame(site, tokens)
    called = set()
    while called != READERS.keys():
        game.next_move()
        name = game.view["seats"][game.view["your_seat"]]
        if name not in called and game.view["version"]:  # the first is told only of the start
            with speaking(READERS[name]):
                mail = smtp.wait_for(f"{name}@example.org", t("Your turn"))
                assert any(t(each) in text_of(mail) for each in BUTTONS)
            assert mail["Content-Language"] == READERS[name]
            called.add(name)
        game.play(1)
