"""What a table of planets may hold, and the headers that people and catalogues give it."""

from smallworlds.data.tables.headers import Field, Vocabulary

_STAR = r"(?:st|star|stellar|host)"
_PLANET = r"(?:pl? |planet(?:ary)? )"
_IN_SOLAR_UNITS = r"(?=_.*(?:sun|sol))"

STAR_RADIUS = Field(
    (rf"{_STAR} rad(?:ius)?|(?:r|rad(?:ius)?) (?:star|s)|koi srad",), "length", "sun"
)
STAR_MASS = Field((rf"{_STAR} mass|m(?:ass)? (?:star|s)|koi smass",), "mass", "sun")
TEFF = Field(
    (rf"{_STAR}? ?(?:t eff|eff(?:ective)? temp(?:erature)?)|{_STAR} temp(?:erature)?|koi steff",),
    "temperature",
    "K",
)
TEQ = Field(
    (rf"{_PLANET}?(?:t eq|eqt|eq(?:uil(?:ibrium)?)? temp(?:erature)?)|koi teq",), "temperature", "K"
)
PERIOD = Field((r"(?:orb(?:ital)? |koi )?per(?:iod)?|p orb|pl orbper", "p"), "time", "d")
MASS = Field(
    (rf"{_PLANET}mass|m(?:ass)? (?:p|pl|planet)", "mass", "m"),
    "mass",
    "earth",
    measured=True,
)
RADIUS = Field(
    (
        rf"{_PLANET}rad(?:ius)?|(?:r|rad(?:ius)?) (?:p|pl|planet)|(?:koi )?prad",
        "rad(?:ius)?",
        "r",
    ),
    "length",
    "earth",
    measured=True,
)

PLANETS = Vocabulary(
    {
        "name": Field(
            (
                r"(?:pl?|planet|object|target) (?:name|id)|kepoi name|name",
                "object|target|designation|identifier",
                "c?toi|koi(?: name)?|candidate|epic candname|full toi id",
                "kepler name",
            )
        ),
        "id": Field(()),
        "planet": Field(("(?:pl |planet )?letter|pl",)),
        "host": Field(
            (r"(?:pl )?(?:host|star|system)(?: star)?(?: name)?", "kepid|kic|tic(?: id)?")
        ),
        "disposition": Field(
            (
                "koi disposition|tfopwg disp(?:osition)?",
                "(?:.*_)?p?disp(?:osition)?(?:_.*)?",
                "(?:.*_)?status",
            )
        ),
        "controversial": Field(("pl controv flag|controversial flag",)),
        "star_radius_rsun": STAR_RADIUS._replace(
            names=(*STAR_RADIUS.names, f"(?:r|rad(?:ius)?){_IN_SOLAR_UNITS}")
        ),
        "star_mass_msun": STAR_MASS._replace(
            names=(*STAR_MASS.names, f"m(?:ass)?{_IN_SOLAR_UNITS}")
        ),
        "teff_k": TEFF,
        "teq_k": TEQ,
        "period_d": PERIOD,
        "distance_au": Field((r"sma|semi major axis|koi sma|a(?=_?au$)",), "length", "au"),
        "depth_ppm": Field(("koi depth",), "share", "ppm"),
        "mass_me": MASS,
        "radius_re": RADIUS,
    }
)
