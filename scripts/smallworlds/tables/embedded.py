"""A picture as HTML that needs no other file, for the report's opening page."""

import base64
from pathlib import Path


def as_html(png: Path) -> str:
    encoded = base64.b64encode(png.read_bytes()).decode()
    return f'<img alt="The scorecard" src="data:image/png;base64,{encoded}" width="760">\n'
