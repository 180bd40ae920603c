"""Works out ratings by openskill's Plackett-Luce model, which suits two to four players."""

from collections.abc import Collection, Sequence

from openskill.models import PlackettLuce

from games.models import Career

FIRST_RATING = 1000.0
_POINTS_A_UNIT = 40

# Spelled out, so that a change in the library's defaults can't move anyone's rating.
_MODEL = PlackettLuce(mu=25, sigma=25 / 3, beta=25 / 6, tau=25 / 300, kappa=0.0001)


def rate(
    careers: Sequence[Career],
    places: Sequence[int],
    first_has_won: bool = True,
    leavers: Collection[int] = (),
) -> list[float]:
    """Updates the careers, unsaved, for one game, and gives the change in each one's rating.

    `leavers` are the ids of users whose rating may fall but not rise.
    """
    teams = [[_MODEL.rating(career.mu, career.sigma)] for career in careers]
    rated = _MODEL.rate(teams, ranks=list(places))
    changes = []
    for career, place, (skill,) in zip(careers, places, rated, strict=True):
        before = FIRST_RATING if career.rating is None else career.rating
        # The cautious estimate, so that one lucky game doesn't top the ladder.
        after = FIRST_RATING + _POINTS_A_UNIT * (skill.mu - 3 * skill.sigma)
        if career.pk in leavers and after > before:
            career.rating = before
        else:
            career.mu, career.sigma, career.rating = skill.mu, skill.sigma, after
        career.rated_games += 1
        career.rated_wins += first_has_won and place == 1
        changes.append(career.rating - before)
    return changes
