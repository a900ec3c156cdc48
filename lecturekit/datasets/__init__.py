"""The course's data: five measured tables, and a few simulated examples.

Each comes as a fresh DataFrame. The course's credits name who collected the
measured ones. `prepare` checks a table of your own.
"""

from lecturekit.datasets.measured import airquality, concrete, cpus, glass, penguins
from lecturekit.datasets.own import prepare
from lecturekit.datasets.simulated import gpa, sine, steroid

__all__ = [
    "airquality",
    "concrete",
    "cpus",
    "glass",
    "gpa",
    "penguins",
    "prepare",
    "sine",
    "steroid",
]
