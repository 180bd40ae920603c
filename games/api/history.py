"""Has the API's route that searches ended games."""

from django.http import HttpRequest
from django.utils import timezone
from ninja import Query, Router
from pydantic import BaseModel, Field

from games.api import schemas
from games.api.auth import caller
from games.api.replies import link_to_next
from games.api.schemas import or_error
from games.engine.errors import Malformed
from games.history.forms import SearchForm
from games.history.listing import ListedGame, listed_games
from games.history.search import find_games

router = Router(tags=["History"])


class Filters(BaseModel):
    player: str = Field("", description='A name, or "you"')
    opponent: str = Field("", description='A name, or "bot"')
    result: str = Field("", description="won, lost or unfinished")
    ending: str = Field("", description="elimination, conquest, round_limit, abandoned, called_off")
    cause: str = Field("", description="As a game's `cause`, such as resignation or forfeit")
    map: str = Field("", description='A built-in map\'s id, or "uploaded"')
    seats: str = Field("", description="2, 3 or 4")
    rolls: str = Field("", description="The pace: 1 (Classic), 2 (Brisk) or 3 (Swift)")
    since: str = Field("", description="The first day, as 2030-01-31, in UTC")
    until: str = Field("", description="The last day")
    before: str = ""


@router.get("/history", response=or_error(schemas.PastGamePage))
def list_history(
    request: HttpRequest, filters: Query[Filters], limit: schemas.PageSize = 50
) -> schemas.PastGamePage:
    """Ended games, the latest first: everyone's public ones, and your own."""
    user = caller(request)
    form = SearchForm(filters.model_dump(), user)
    for name, problems in form.errors.items():
        message = f"{name!r} is wrong: {problems[0]}"  # the API is English
        raise Malformed(message)
    with timezone.override("UTC"):
        page = find_games(form.search(), user.pk, limit, form.cleaned_data["before"])
    return schemas.PastGamePage(
        items=[_reply(past) for past in listed_games(page.game_ids, pictures=False)],
        next=link_to_next(request, page.older),
    )


def _reply(past: ListedGame) -> schemas.PastGame:
    game = past.game
    return schemas.PastGame.model_validate(
        {
            "id": game.pk,
            "status": game.status,
            "title": game.title,
            "seats": [seat.name for seat in past.seats],
            "places": [seat.place for seat in past.seats],
            "winner": game.winner,
            "ending": game.ending,
            "cause": game.cause or None,
            "outcomes": [seat.outcome or None for seat in past.seats],
            "out_because": [seat.out_because or None for seat in past.seats],
            "unrated_because": game.unrated_because or None,
            "rounds": game.round,
            "rolls": game.rolls,
            "map": game.map_key or None,
            "rated": game.rated,
            "ended_at": game.ended_at,
        }
    )
