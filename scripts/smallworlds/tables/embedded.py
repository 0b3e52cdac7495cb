"""A picture as HTML that needs no other file, for the report's opening page."""

import base64
from pathlib import Path


def as_html(png: Path) -> str:
    encoded = base64.b64encode(png.read_bytes()).decode()
    picture = f'<img alt="The scorecard" src="data:image/png;base64,{encoded}">'
    # Without a width of its own, the rule graph beside it squeezes it to a thumbnail.
    return f'<div style="width: 760px">{picture}</div>\n'
