"""What a network may compute on."""

import os
import platform
from importlib.util import find_spec
from pathlib import Path

# The drivers of NVIDIA, AMD, Intel and Windows' Linux.
_GPU_DRIVERS = ("/dev/nvidiactl", "/dev/kfd", "/sys/module/xe", "/dev/dxg", "C:/Windows/System32/nvcuda.dll")


def cores() -> int:
    """Those that this process may use, which under SLURM are fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def threads() -> int:
    """Pools and clusters set this variable for their workers, and torch obeys it too."""
    given = os.environ.get("OMP_NUM_THREADS", "")
    return (int(given) if given.isdecimal() else 0) or cores()


def has_gpu() -> bool:
    """One that torch can use. Importing torch takes seconds, so it is asked only where there may be one."""
    is_apple = platform.system() == "Darwin" and platform.machine() == "arm64"
    if not (is_apple or any(Path(driver).exists() for driver in _GPU_DRIVERS)):
        return False
    if not (find_spec("torch") and find_spec("transformers")):
        return False
    from nomen.neural.network import best_device

    return best_device().type != "cpu"
