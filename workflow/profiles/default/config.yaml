# Snakemake loads this by itself, through the `profiles` link at the top of a checkout.
# The greedy scheduler saves a solver call for each of over a hundred short jobs.
scheduler: greedy
# One progress line and the summary. --verbose brings back Snakemake's own output.
logger: [smallworlds]
# Outputs are written whole or not at all, so a job that was killed can simply run again.
rerun-incomplete: true
# A copied folder has new time stamps, so every input is compared by its content.
max-checksum-file-size: 200MB
