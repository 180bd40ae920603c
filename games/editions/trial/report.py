"""What the trial's page shows, of one edition or of two side by side."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from accounts.text_direction import isolated, isolated_in
from games.bots.trials.estimates import Share
from games.bots.trials.figures import Figures, figures_of
from games.bots.trials.findings import Finding, findings_of
from games.bots.trials.tally import Counts, early_rounds
from games.editions.trial.charts import Bars, HeatMap, bars, heat_map, histogram
from games.editions.trial.queue import GAMES
from games.editions.trial.subjects import Subject
from games.lobby.house_rules_form import PURCHASE_LABELS
from games.models.bot_work import Stage
from languages import formats
from languages.messages import Message, t

_MOST_SITES = 8
_MOST_FOUGHT_OVER = 4
_SEATS = (
    Message("First", context="a seat"),
    Message("Second", context="a seat"),
    Message("Third", context="a seat"),
    Message("Fourth", context="a seat"),
)
_STYLES = {
    "normal": Message("All-rounder", context="style of a bot"),
    "rusher": Message("Rusher", context="style of a bot"),
    "farmer": Message("Farmer", context="style of a bot"),
    "raider": Message("Raider", context="style of a bot"),
    "turtle": Message("Turtle", context="style of a bot"),
}


class Side:
    """One edition's part of the report."""

    def __init__(self, number: int, subject: Subject) -> None:
        self.number, self.subject = number, subject
        self.name = isolated(subject.board.translated_name)
        self.trial = trial = subject.trials().defer("bookmark").first()
        self.figures = figures_of(Counts.from_json(trial.counts if trial else {}), subject.start)
        self.has_failed = bool(trial and trial.stage == Stage.FAILED)
        self.needs_trial = trial is None or self.has_failed
        self.is_running = bool(trial and trial.due_at)
        self.was_cut_short = bool(trial and trial.stage == Stage.DONE and trial.games < GAMES)
        self.early_rounds = early_rounds(subject.rules)

    @cached_property
    def findings(self) -> list[Finding]:
        names = [island.name for island in self.subject.board.islands.values()]
        return [
            finding._replace(headline=isolated_in(finding.headline, names))
            for finding in findings_of(self.figures, self.subject.start, self.is_running)
        ]

    @property
    def is_unfair(self) -> bool:
        return any(finding.is_unfair for finding in self.findings)

    def site_bars(self) -> list[Bars]:
        """The sites that were chosen most or have a finding, and then any others."""
        sites = self.figures.sites
        chosen = sorted(sites, key=lambda site: -sites[site].of)[:_MOST_SITES]
        chosen += [at for each in self.findings if each.code.endswith("_site") for at in each.about]
        labels = {
            site: f"{self._name_of(site)} ({formats.number(sites[site].of)})" for site in sites
        }
        # Islands may share a name, so their rows go by id until here.
        whole = bars({self.number: sites}, 1 / self.subject.seats)
        parts = (
            [(labels[site], row) for site, row in whole.rows if (site in chosen) == is_shown]
            for is_shown in (True, False)
        )
        return [whole._replace(rows=rows) for rows in parts]

    def heat_map(self) -> HeatMap:
        return heat_map(self.subject.board, self.figures.attacks)

    def fought_over(self) -> list[tuple[str, float]]:
        most = list(self.figures.attacks.items())[:_MOST_FOUGHT_OVER]
        return [(self._name_of(island), mean) for island, mean in most]

    def _name_of(self, island: str) -> str:
        return isolated(self.subject.board.islands[island].name)


def charts_of(sides: Sequence[Side]) -> dict[str, object]:
    """The pictures in which the sides share a scale."""
    fair = 1 / sides[0].subject.seats

    def paired(shares: Callable[[Figures], Mapping[str, Share]], fair: float = 0) -> Bars:
        return bars({side.number: shares(side.figures) for side in sides}, fair, zoom=bool(fair))

    def spreads(games: Callable[[Figures], Mapping[int, int]]) -> list[object]:
        most = max((value for side in sides for value in games(side.figures)), default=0)
        return [(side, histogram(games(side.figures), most)) for side in sides]

    return {
        "seats": paired(
            lambda figures: dict(zip(map(str, _SEATS), figures.seats, strict=False)),
            fair,
        ),
        "styles": paired(
            lambda figures: {str(_STYLES[key]): each for key, each in figures.styles.items()},
            fair,
        ),
        "pieces": paired(
            lambda figures: {
                str(PURCHASE_LABELS[key][0]): each for key, each in figures.bought.items()
            }
        ),
        "endings": paired(
            lambda figures: {
                t("Endless", context="games"): figures.never_end,
                t("Early knock-out"): figures.early_knock_outs,
            }
        ),
        "turns": spreads(lambda figures: figures.games_by_turns),
        "lead_changes": spreads(lambda figures: figures.games_by_lead_changes),
    }
