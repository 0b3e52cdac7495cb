# Ends each run by removing what is stale and writing summary.md.

from snakemake.exceptions import InputFunctionException

from smallworlds.pipeline.config import changed_settings
from smallworlds.pipeline.planning import plan_of
from smallworlds.pipeline.record.handlers import Handlers
from smallworlds.pipeline.record.keeper import Keeper

keeper = Keeper(plan_of(config), changed_settings(config))
handlers = Handlers(keeper, workflow, InputFunctionException, logger.log)
handlers.register_if_module()


rule record:
    """Snakemake calls no handler unless a job runs, so new settings must run at least this one."""
    output:
        touch(keeper.page),
        touch(keeper.stamp),
    localrule: True


onsuccess:
    handlers.close(failed=False)


onerror:
    handlers.close(failed=True)
