import array
import doctest
import multiprocessing
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import foothill

X = np.arange(6, dtype=np.float32).reshape(2, 3)


@pytest.mark.parametrize("name", sorted(set(foothill.__all__) - {"set_num_threads"}))
def test_docstring_example(name):
    [test] = doctest.DocTestFinder().find(getattr(foothill, name), name, globs={"np": np, "foothill": foothill})
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert result.attempted > 0 and result.failed == 0


MISTAKES = [
    (lambda: foothill.repeat(X, (1, -1)), ValueError, r"repeats\[1\] is -1"),
    (lambda: foothill.repeat(X, 2), ValueError, "but x of shape"),
    (lambda: foothill.repeat(X, (1, 1.5)), TypeError, r"repeats\[1\] is a float"),
    (lambda: foothill.repeat(X, (1, 2**70)), ValueError, "64 bits"),
    (lambda: foothill.repeat(X, (2**40, 2**20)), ValueError, "limit"),
    (lambda: foothill.repeat(X, (1, 1), out=np.broadcast_to(X, (2, 3))), ValueError, "out is read-only"),
    (lambda: foothill.repeat(X, (1, 1), out=X.astype(int)), TypeError, "out is int64 but x is float32"),
    (lambda: foothill.repeat(X, (1, 1), out=X.tolist()), TypeError, "out is a list"),
    (lambda: foothill.repeat(X, (1, 2), out=X.copy()), ValueError, r"the result has shape \[2, 6\]"),
    (lambda: foothill.repeat(X.astype(">f4"), (1, 1)), TypeError, "x is byte-swapped"),
    (lambda: foothill.repeat(X.astype(object), (1, 1)), TypeError, "x has dtype object"),
    (lambda: foothill.repeat(np.ma.array(X), (1, 1)), TypeError, "masked"),
    (lambda: foothill.repeat(None, ()), TypeError, "x is a NoneType"),
    (lambda: foothill.flip(np.zeros([1] * 9), 0), ValueError, "x has 9 axes"),
    (lambda: foothill.stack([]), ValueError, "tensors is empty"),
    (lambda: foothill.stack([X, X.T]), ValueError, r"tensors\[1\] has shape"),
    (lambda: foothill.stack([X], 3), IndexError, "dim is 3"),
    (lambda: foothill.split(X, 1, 5), IndexError, "dim is 5"),
    (lambda: foothill.split(X, [1, 2]), ValueError, "split_size_or_sections adds up to 3"),
    (lambda: foothill.index_select(X, 0, [2]), IndexError, r"index\[0\] is 2"),
    (lambda: foothill.repeat_interleave(np.array([1, -4])), ValueError, r"repeats\[1\] is -4"),
    (lambda: foothill.repeat_interleave(np.array([1, 2]), output_size=4), ValueError, "output_size is 4"),
    (lambda: foothill.repeat_interleave(X, X[0], 1), TypeError, "repeats is float32"),
    (lambda: foothill.strided_slice_assign(X.copy(), X, [0], [1], [1], [0]), ValueError, "value has shape .* of var"),
    (lambda: foothill.pad(X, (1, 1), "edge"), ValueError, "mode is 'edge'"),
    (lambda: foothill.pad(X, (3, 0), "reflect"), ValueError, "pad has"),
    (lambda: foothill.fill(np.zeros(1, np.uint8), 300), ValueError, "uint8 cannot hold"),
    (lambda: foothill.fill(np.zeros(1, np.uint64), 2**64), ValueError, "uint64 cannot hold"),
    (lambda: foothill.fill(np.zeros(1, np.uint64), 2.0**64), ValueError, "uint64 cannot hold"),
    (lambda: foothill.fill(np.zeros(1, np.int64), 2.0**63), ValueError, "int64 cannot hold"),
    (lambda: foothill.fill(np.zeros(1, np.int64), -(2**63) - 1), ValueError, "int64 cannot hold"),
    (lambda: foothill.index_select(np.zeros((1, 0)), 0, [5]), IndexError, r"index\[0\] is 5"),
    (lambda: foothill.index_copy(np.zeros((1, 0)), 0, [5], np.zeros((1, 0))), IndexError, r"index\[0\] is 5"),
    (lambda: foothill.stack([X], dim=0, axis=0), TypeError, "both dim and axis"),
    (lambda: foothill.fill(X.copy(), 1j), TypeError, "value is complex"),
    (lambda: foothill.soc("Ascend123").__enter__(), ValueError, "Ascend910B4"),
    (lambda: foothill.set_num_threads(0), ValueError, "count is 0"),
]


@pytest.mark.parametrize(("call", "kind", "words"), MISTAKES)
def test_mistake(call, kind, words):
    with pytest.raises(kind, match=words):
        call()


def test_other_kinds_of_input():
    assert foothill.repeat(array.array("h", [1, 2]), np.array([2])).tolist() == [1, 2, 1, 2]
    assert foothill.stack([np.int8(1), np.array(2.5, np.float16)]).dtype == np.float16
    fields = np.array([(1, 5), (2, 6)], [("tag", "u1"), ("value", "i4")])
    assert foothill.flip(fields["value"], 0).tolist() == [6, 5]
    x = np.arange(5)
    assert foothill.roll(x, 1, out=x).tolist() == [4, 0, 1, 2, 3]


def test_other_ways_to_write_a_call():
    assert foothill.repeat(X, 2, 2).shape == (4, 6)
    assert foothill.expand(X, 4, -1, 3).shape == (4, 2, 3)
    assert foothill.permute(X, 1, 0).tolist() == X.T.tolist()
    assert foothill.flip(input=X, axis=1).tolist() == X[:, ::-1].tolist()
    assert foothill.cat([X, X], axis=1).shape == (2, 6)
    assert foothill.index_select(X, 0, []).shape == (0, 3)
    assert foothill.index_copy(X, 0, [], X[:0]).tolist() == X.tolist()
    assert foothill.repeat_interleave([]).tolist() == []


def test_the_ends_of_ranges():
    assert foothill.fill(np.zeros(1, np.uint64), 2**64 - 1).tolist() == [2**64 - 1]
    assert foothill.fill(np.zeros(1, np.int64), -(2.0**63)).tolist() == [-(2**63)]
    assert foothill.fill(np.zeros(1), 2**70).tolist() == [2**70]
    truths = np.array([0, 2, 255], "u1").view(bool)
    assert foothill.cast(truths, "f4").tolist() == [0, 1, 1]
    assert foothill.cat([truths, np.array([7])]).tolist() == [0, 1, 1, 7]


@pytest.mark.parametrize("argument", ["np.zeros(1 << 20)", "np.zeros(4).view(np.recarray)", "[[1]] * 3, 5"])
def test_exit_while_a_daemon_thread_makes_calls(argument):
    code = f"""if True:
        import contextlib, threading, time, numpy as np, foothill
        def work(*arguments):
            while True:
                with contextlib.suppress(IndexError):
                    foothill.flip(*arguments, 0)
        for _ in range(4):
            threading.Thread(target=work, args=({argument},), daemon=True).start()
        time.sleep(0.1)"""
    for _ in range(3):
        assert subprocess.run([sys.executable, "-c", code], timeout=120).returncode == 0


def test_tensors_that_would_give_a_wrong_answer():
    torch = pytest.importorskip("torch")
    with pytest.raises(ValueError, match="x requires grad"):
        foothill.flip(torch.ones(2, requires_grad=True), 0)
    with pytest.raises(ValueError, match="device meta"):
        foothill.flip(torch.ones(2, device="meta"), 0)
    with pytest.raises(ValueError, match="overlaps itself"):
        foothill.copy(torch.ones(1).expand(3), torch.arange(3.0))
    # One value gives the same answer in any order.
    foothill.fill(shared := torch.ones(1).expand(3), 2)
    assert shared.tolist() == [2, 2, 2]
    assert foothill.flip(torch.tensor([1j, 2]).conj(), 0).tolist() == [2, -1j]
    saved = torch.ones(2)
    product = (torch.ones(2, requires_grad=True) * saved).sum()
    foothill.fill(saved, 3)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        product.backward()


def test_torch_is_not_imported():
    code = "import sys, foothill; foothill.repeat([1], 2); sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_torch_can_be_imported_afterwards():
    pytest.importorskip("torch")
    assert (
        subprocess.run([sys.executable, "-c", "import foothill, torch; foothill.flip(torch.ones(2), 0)"]).returncode
        == 0
    )


def test_a_chip_holds_only_its_own_thread():
    def call():
        return foothill.repeat(X, (2,) * 5).ndim

    with foothill.soc("ascend910b4"), ThreadPoolExecutor() as pool:
        assert pool.submit(call).result() == 5
        with pytest.raises(ValueError, match="at most 4 entries"):
            call()
    assert call() == 5


def large_call(seed):
    x = np.full((500, 500), seed, np.float32)
    return bool((foothill.stack([x, x + 1], 2).sum(2) == 2 * seed + 1).all())


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_threads_and_forks():
    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(large_call, range(64)))
    with multiprocessing.get_context("fork").Pool(2) as workers:
        assert all(workers.map_async(large_call, range(8)).get(timeout=120))


def test_the_interpreter_lock_is_released():
    large, started, seen = np.zeros(1 << 24), threading.Event(), []
    other = threading.Thread(target=lambda: (started.wait(), seen.append(True)))
    interval = sys.getswitchinterval()
    other.start()
    # Now the other thread runs only if this one lets go.
    sys.setswitchinterval(1000)
    try:
        started.set()
        assert any(foothill.fill(large, 1) is large and seen for _ in range(200))
    finally:
        sys.setswitchinterval(interval)


def test_the_number_of_threads():
    before = foothill.get_num_threads()
    foothill.set_num_threads(np.int8(1))
    assert foothill.get_num_threads() == 1 and large_call(1)
    foothill.set_num_threads(10**12)
    assert foothill.get_num_threads() == before
