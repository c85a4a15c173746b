import os
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import psutil

from guestlens.tasks.processes import Processes


def test_all_threads_share_the_processes_which_end_with_the_block():
    together = Barrier(4)

    def worker_id(_):
        together.wait()
        return processes.run(os.getpid)

    with Processes(1) as processes, ThreadPoolExecutor(4) as threads:
        [worker] = set(threads.map(worker_id, range(4)))
    assert not psutil.pid_exists(worker)
