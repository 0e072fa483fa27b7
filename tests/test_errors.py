import signal
import threading

import duckdb
import pytest

from costar_core.errors import passing_on_ctrl_c


def test_ctrl_c_during_a_query_is_an_interruption():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with duckdb.connect() as db, pytest.raises(KeyboardInterrupt), passing_on_ctrl_c():
            db.execute("SET threads = 1")
            threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
            db.execute("SELECT max(hash(range)) FROM range(20_000_000_000)").fetchall()
    finally:
        signal.signal(signal.SIGINT, before)
