"""Finding an exercise by its number, and marking an answer to it."""

from hcteach.course import labs, lessons
from hcteach.course.kinds import UNANSWERED, Marker, Reply, is_blank
from hcteach.errors import look_up

EXERCISES: dict[str, Marker] = lessons.EXERCISES | labs.EXERCISES


def check(exercise: str, answer: object) -> Reply:
    """Mark an answer to an exercise of the course. A wrong or missing answer never raises.

    >>> check("1.1", 5)
    Not right yet. That is the nearest pair, B–C. Average linkage uses both A–C and B–C.
    >>> check("1.1", ...)
    Not answered yet. Put your answer in place of the three dots, and run the cell again.
    >>> check("1.1", 6).correct
    True
    """
    mark = look_up(exercise, EXERCISES, "exercise")
    return UNANSWERED if is_blank(answer) else mark(answer)
