"""The line by which a figure says which layer of the results it shows."""

LAYERS = {
    "reproduced": "Reproduced: our reading of the paper.",
    "selected": "Reproduced: our reading of the paper. It describes only the selected sample.",
    "corrected": "Corrected: our analysis, which models the selection.",
    "both": "Reproduced (our reading of the paper) and Corrected (our analysis).",
    "joint": "Joint: one population, fitted to radii and masses with both selections modelled.",
    "data": "Data only: nothing is fitted.",
    "interiors": "Interior models only: nothing is fitted.",
}
OF_RECIPE = {"published": "reproduced", "corrected": "corrected"}
