from games.play import votes
from tests.support.games import make_user, start_game


def test_my_games_says_that_a_game_was_called_off_in_setup(db, client):
    users = [make_user("red"), make_user("blue")]
    game = start_game(2, users).game
    for user in users:
        votes.vote_to_call_off(game.pk, user)
    client.force_login(users[0])
    assert "Called off" in " ".join(client.get("/games/").text.split())
