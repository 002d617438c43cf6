"""The Dask driver on a local cluster that loses a worker."""

import os
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

import psutil
from distributed import LocalCluster

PLYDEPTH = os.environ["PLYDEPTH"]
JOB = ["examples/byrne-fischer.pgn", "examples/opera.pgn", "--depth", "8", "--format", "csv"]


class Cluster(unittest.TestCase):
    def test_a_killed_worker_costs_nothing(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        cluster = self.enterContext(
            LocalCluster(
                n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
            )
        )
        flags = ["--scheduler", cluster.scheduler_address, "--shards", "5", "--work", folder]
        flags += ["--plydepth", PLYDEPTH, "-o", folder / "all.csv"]
        driver = subprocess.Popen([sys.executable, "examples/dask_analyze.py", *flags, "--", *JOB])
        self.addCleanup(driver.kill)

        worker = psutil.Process(cluster.workers[0].pid)
        while not (worker.children() and list(folder.glob("*.resume"))):
            self.assertIsNone(driver.poll(), "the run ended before a worker could be killed")
            time.sleep(0.005)
        for process in [worker, *worker.children()]:
            process.send_signal(signal.SIGKILL)

        self.assertEqual(driver.wait(timeout=300), 0)
        single = subprocess.check_output([PLYDEPTH, "analyze", *JOB])
        self.assertEqual((folder / "all.csv").read_bytes(), single)
