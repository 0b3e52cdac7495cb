"""seaborn's theme and palette as a style file, so that most figure jobs need not import it."""

import seaborn

# Its colour map exists only once seaborn is imported, and its white edges would cut our bands.
_LEFT_OUT = ("image.cmap", "patch.", "font.family", "font.sans-serif")


def settings() -> dict[str, object]:
    found = {**seaborn.axes_style("ticks"), **seaborn.plotting_context("paper")}
    # In a style file, # starts a comment.
    palette = [shade.lstrip("#") for shade in seaborn.color_palette("colorblind").as_hex()]
    found["axes.prop_cycle"] = f"cycler(color={palette})"
    return {key: value for key, value in found.items() if not key.startswith(_LEFT_OUT)}


def style_sheet() -> str:
    return "".join(f"{key}: {value}\n" for key, value in settings().items())
