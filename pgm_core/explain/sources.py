"""Which functions each step of a trace ran, so that a lesson can show their source."""

from collections.abc import Callable

from pgm_core.errors import PgmError
from pgm_core.explain.trace import Trace
from pgm_core.inference.passing.belief_update import BeliefUpdate, bu_message
from pgm_core.inference.passing.calibration import Calibration, check_method
from pgm_core.inference.passing.shared_products import replies, send_together, sp_messages
from pgm_core.inference.passing.state import Progress, initial_potentials
from pgm_core.inference.passing.sum_product import SumProduct, sp_message

Functions = tuple[Callable[..., object], ...]


def functions_run(trace: Trace, step: int, method: str) -> Functions:
    """What sum-product ("sp") or belief update ("bu") ran at a step, in the order for reading.

    Step 0 is the start, and steps 1 to len(schedule) are the messages. The step after those is the
    end, at which the beliefs and posteriors are read.
    """
    check_method(method)
    end = len(trace.schedule) + 1
    if not 0 <= step <= end:
        raise PgmError(f"There is no step {step}: this run has the steps 0 to {end}.")
    algorithm = SumProduct if method == "sp" else BeliefUpdate
    if step == 0:
        return initial_potentials, algorithm.begin
    if step == end:
        return algorithm.belief, Calibration.marginal
    if method == "bu":
        return bu_message, BeliefUpdate.send
    if trace.is_early(step):
        return (Progress.is_ready,)
    if step in trace.shared:
        return send_together, sp_messages, replies, sp_message
    return sp_message, SumProduct.send
