"""What the lists know a name to stand for."""

from typing import NamedTuple

Coordinates = tuple[float, float]


class Thing(NamedTuple):
    name: str
    id: str = ""
    coordinates: Coordinates | None = None

    @property
    def is_users(self) -> bool:
        """The built-in aliases have names only."""
        return bool(self.id or self.coordinates)


# Whatever else an alias in doubt may mean.
UNKNOWN = Thing("")
