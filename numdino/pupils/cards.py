"""What a pupil's printed card says."""

from typing import NamedTuple

from numdino.language import _
from numdino.pupils.pupil import PictureName


class Card(NamedTuple):
    name: str
    picture: PictureName
    class_name: str
    link: str
    """For the QR code. It makes her herself on any device."""
    home: str
    """The address at which she can type the code instead."""
    code: str

    @property
    def lines(self) -> list[tuple[str, str]]:
        """What she types, each with its label."""
        half, home = len(self.code) // 2, self.home.partition("://")[2]
        code = f"{self.code[:half]}-{self.code[half:]}"
        return [(_("Scan, or go to"), home), (_("and type"), code)] if home else [(_("Scan, or type"), code)]
