"""Lines through points, as SVG path data."""

import math
from collections.abc import Sequence
from itertools import pairwise

from games.engine.board import Point

Line = Sequence[Point]


def towards(start: Point, end: Point, distance: float) -> Point:
    share = distance / (math.dist(start, end) or 1)
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def length_of(line: Line) -> float:
    return sum(math.dist(*leg) for leg in pairwise(line))


def without_start(line: Line, distance: float) -> Line:
    for index, (start, end) in enumerate(pairwise(line)):
        if distance < math.dist(start, end):
            return [towards(start, end, distance), *line[index + 1 :]]
        distance -= math.dist(start, end)
    return [line[-1], line[-1]]


def without_end(line: Line, distance: float) -> Line:
    return without_start(line[::-1], distance)[::-1]


class Pen:
    """Writes relative steps in whole numbers, which are short, and lets no rounding add up."""

    def __init__(self, start: Point) -> None:
        self.at = round(start[0]), round(start[1])
        self.path = f"M{self.at[0]} {self.at[1]}"

    def step(self, command: str, *points: Point) -> None:
        whole = [(round(x), round(y)) for x, y in points]
        if whole[-1] != self.at:
            steps = " ".join(f"{x - self.at[0]} {y - self.at[1]}" for x, y in whole)
            self.path += command + steps.replace(" -", "-")
            self.at = whole[-1]

    def follow(self, line: Line, radius: float) -> None:
        """Draws the line with its corners rounded off."""
        self.step("m", line[0])
        for before, corner, after in zip(line, line[1:], line[2:], strict=False):
            start, end = (
                towards(corner, other, min(radius, math.dist(corner, other) / 2))
                for other in (before, after)
            )
            self.step("l", start)
            self.step("q", corner, end)
        self.step("l", line[-1])


def outline(points: Line, radius: float) -> str:
    """A closed shape with its corners rounded off."""
    middle = towards(points[-1], points[0], math.dist(points[-1], points[0]) / 2)
    pen = Pen(middle)
    pen.follow([middle, *points, middle], radius)
    return f"{pen.path}z"
