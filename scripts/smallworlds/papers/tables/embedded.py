"""A picture as HTML that needs no other file, for the report's opening page."""

import base64
from pathlib import Path

# A graph of a hundred rules shares that page, and would squeeze the picture to a thumbnail.
ROOM = "<style>.prose {max-width: 56rem !important} div:has(> .prose) + * {display: none}</style>"


def as_html(png: Path) -> str:
    encoded = base64.b64encode(png.read_bytes()).decode()
    return f'{ROOM}<img alt="The scorecard" src="data:image/png;base64,{encoded}">\n'
