# Figures and tables are declared beside their stage; outputs.smk makes one rule of each.

from types import SimpleNamespace

CAPTIONS = read_yaml(BUNDLE / "workflow/report/captions.yaml")
FOLDERS = {"waterfall": WATERFALL, "stellar_type": STELLAR, "checks": CHECKS, "scorecard": ROOT}
CATEGORIES = {
    "scorecard": "1 Scorecard",
    "waterfall": "2 Waterfall paper",
    "stellar_type": "3 Stellar-type paper",
    "checks": "4 Checks",
}
FIGURES, TABLES = [], []
# The files of each target other than its figures and tables.
EXTRAS = {name: [] for name in FOLDERS}


def _product(kind, paper, name, task, inputs, settings):
    number, _, slug = name.partition("_")
    entry_point, package = {"figures": ("figure", "papers.plots"), "tables": ("table", "papers.tables")}[kind]
    return SimpleNamespace(
        paper=paper,
        name=f"{paper}_{number}",
        stem=f"{FOLDERS[paper]}/{kind}/{name}",
        title=name.replace("_", " "),
        caption=CAPTIONS[paper][kind][settings.pop("caption", slug)],
        inputs=inputs,
        step=step(f"{package}.{task}", entry_point, **settings),
    )


def figure(paper, name, task, inputs, **settings):
    FIGURES.append(_product("figures", paper, name, task, inputs, settings))


def table(paper, name, task, inputs, **settings):
    TABLES.append(_product("tables", paper, name, task, inputs, settings))
    return f"{TABLES[-1].stem}.csv"


def target(paper):
    kinds = (FIGURES, ("png", "pdf")), (TABLES, ("csv", "tex"))
    files = [
        f"{item.stem}.{suffix}"
        for items, suffixes in kinds
        for item in items
        for suffix in suffixes
        if item.paper == paper
    ]
    return files + EXTRAS[paper]


def everything():
    papers = {
        "papers": ["scorecard", "waterfall", "stellar_type"],
        "planets": ["stellar_type"],
        "survey": ["waterfall"],
    }
    return [file for paper in papers[PLAN.mode] for file in target(paper)]
