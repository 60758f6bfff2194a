"""Makes static/art/felt.png, the nap that lies over a cloth of any colour.

Run it after a change: `pip install pillow && python deploy/felt.py`.
"""

from pathlib import Path
from random import Random
from typing import Final

from PIL import Image

SIDE: Final = 96
#: Black and white specks, nearly clear. Four shades take two bits a pixel.
SHADES: Final = [(0, 0, 0, 16), (0, 0, 0, 7), (0, 0, 0, 0), (255, 255, 255, 7)]


def main() -> None:
    tile = Image.new("P", (SIDE, SIDE))
    tile.putpalette([part for shade in SHADES for part in shade], "RGBA")
    tile.putdata(Random(1).choices(range(len(SHADES)), k=SIDE * SIDE))
    tile.save(Path(__file__).parent.parent / "static" / "art" / "felt.png", bits=2, optimize=True)


if __name__ == "__main__":
    main()
