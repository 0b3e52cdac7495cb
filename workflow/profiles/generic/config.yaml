# snakemake --profile workflow/profiles/generic
# Needs the `cluster` extra. The command is for PBS Pro: change it for your scheduler, and add
# cluster-generic-status-cmd so that Snakemake notices jobs that the scheduler kills.
executor: cluster-generic
cluster-generic-submit-cmd: >-
  qsub -V -l select=1:ncpus={threads}:mem={resources.mem_mb}mb -l walltime=00:{resources.runtime}:00
cluster-generic-cancel-cmd: qdel
jobs: 50
local-cores: 2
retries: 2
latency-wait: 30
