import numpy as np
import pytest

from quiltsolve import InputError
from quiltsolve.runtime.limit import Limit


@pytest.mark.parametrize("stop", [0, np.zeros(2)])
def test_a_stop_that_is_no_event_is_refused(stop):
    with pytest.raises(InputError, match="must be a threading"):
        Limit().restarted(stop)
