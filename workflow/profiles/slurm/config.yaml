# snakemake --profile workflow/profiles/slurm
# Needs the `slurm` extra. Add your account and partition under default-resources.
executor: slurm
jobs: 50
local-cores: 2
retries: 2
latency-wait: 30
# squeue works where accounting is off; sacct would wait for ever there.
slurm-status-command: squeue
slurm-init-seconds-before-status-checks: 5
