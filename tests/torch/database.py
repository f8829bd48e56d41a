"""Runs every sample of PyTorch's operator database (OpInfo) on the npu device, against the CPU.

It prints a line of JSON for each entry: the numbers of its samples, and how each differs. test_database.py runs it as a
program, since a process that has used the device cannot fork.
"""

import argparse
import gc
import json
import multiprocessing
import os
import warnings
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from functools import partial

# The reference rounds alike on every x86 host, while Foothill uses the widest vectors that the host has.
os.environ |= {"ATEN_CPU_CAPABILITY": "avx2", "MKL_CBWR": "AVX2"}

import numpy as np
import torch
from listing import MODES, is_listed
from torch.testing._internal.common_methods_invocations import op_db
from torch.testing._internal.common_utils import set_rng_seed

# The greatest `error_of` that passes. Other dtypes must be equal.
TOLERANCES = {
    torch.bfloat16: 5e-2,
    torch.float16: 1e-2,
    torch.float32: 5e-4,
    torch.complex64: 5e-4,
    torch.float64: 1e-7,
    torch.complex128: 1e-7,
}
PLACES_OF_DIM = {"argsort": 1, "sort": 1, "kthvalue": 2, "topk": 2}
PATIENCE_SECONDS = 120
FORK = multiprocessing.get_context("fork")


def dtype_of(mode):
    return getattr(torch, "float32" if mode == "backward" else mode)


def leaves(tree):
    """This and `mapped` stand in for PyTorch's pytree, which would take much of the run's time."""
    if isinstance(tree, tuple | list | dict):
        return [leaf for item in (tree.values() if isinstance(tree, dict) else tree) for leaf in leaves(item)]
    return [] if tree is None else [tree]


def mapped(function, tree):
    if type(tree) is dict:
        return {key: mapped(function, item) for key, item in tree.items()}
    return type(tree)(mapped(function, item) for item in tree) if type(tree) in (tuple, list) else function(tree)


def tensors(tree):
    return [x for x in leaves(tree) if torch.is_tensor(x)]


def converted(tree, source, target):
    return mapped(lambda x: x.to(target) if torch.is_tensor(x) and x.dtype == source else x, tree)


def copy_to(device, value):
    if isinstance(value, torch.Tensor):
        if value.layout != torch.strided or any(stride == 0 for stride in value.stride()):
            return value.detach().to(device, copy=True).requires_grad_(value.requires_grad)
        # Some entries look at the storage around a view.
        storage = torch.empty(0, dtype=value.dtype).set_(value.untyped_storage()).to(device, copy=True)
        view = storage.as_strided(value.shape, value.stride(), value.storage_offset())
        return view.detach().requires_grad_(value.requires_grad)
    return device if isinstance(value, str | torch.device) and str(value) == "cpu" else value


def what_is_named(entry, arguments, keywords, indices):
    """All that is specified of indices among equal elements: the elements that they name, and that none repeats."""
    x, place = arguments[0], PLACES_OF_DIM[entry.name]
    if keywords.get("stable") or x.dim() == 0:
        return [indices]
    dim = arguments[place] if len(arguments) > place else keywords.get("dim", -1)
    indices = indices if indices.dim() == x.dim() else indices.unsqueeze(dim)
    return [x.gather(dim, indices), indices.sort(dim).values.diff(dim=dim) > 0]


def evaluate(entry, mode, given, device):
    """Its results, and then the gradients of those that have any, as tensors on the CPU."""
    arguments, keywords = moved = mapped(partial(copy_to, device), given)
    inputs = tensors(moved)
    with nullcontext() if inputs else torch.device(device):
        results = leaves(entry(*arguments, **keywords))
    assert any(x.device.type == device for x in inputs + tensors(results)), "the device has no part in it"
    if outputs := [x for x in tensors(results) if x.requires_grad]:
        slopes = [torch.arange(x.numel()).cos().view(x.shape).to(x.dtype).to(x.device) for x in outputs]
        results += torch.autograd.grad(outputs, [x for x in inputs if x.requires_grad], slopes, materialize_grads=True)
    results = [x.detach().cpu().to_dense() if torch.is_tensor(x) else torch.tensor(np.array(x)) for x in results]
    if is_listed("tied", mode, entry.full_name):
        results[-1:] = what_is_named(entry, *given, results[-1])
    return results


def reference(entry, mode, given):
    if not is_listed("widened", mode, entry.full_name):
        return evaluate(entry, mode, given, "cpu")
    dtype, wider = dtype_of(mode), torch.float64 if mode == "backward" else torch.float32
    return converted(evaluate(entry, mode, converted(given, dtype, wider), "cpu"), wider, dtype)


def error_of(actual, expected):
    """The greatest difference of two elements, as a share of the expected one's size plus an eighth of the largest."""
    actual, expected = (x.to(torch.promote_types(x.dtype, torch.float32)) for x in (actual, expected))
    sizes = expected.abs().nan_to_num_(0, 0)
    errors = (actual - expected).abs().div_(sizes.add_(max(sizes.max().item() / 8, 0.01)))
    if not errors.max().isfinite():
        is_same = (actual == expected) | (actual.isnan() & expected.isnan())
        errors = errors.nan_to_num_(torch.inf, torch.inf).masked_fill_(is_same, 0)
    return errors.max().item()


def differences(entry, mode, given, expected):
    """Each way in which the device differs, as a message and an error."""
    try:
        actual = evaluate(entry, mode, given, "npu")
    except Exception as error:
        yield " ".join(f"{type(error).__name__}: {error}".split()), 0
        return
    if len(actual) != len(expected):
        yield f"there are {len(actual)} results, not {len(expected)}", 0
    for place, (ours, wanted) in enumerate(zip(actual, expected, strict=False)):
        if ours.dtype != wanted.dtype:
            yield f"result {place} is {ours.dtype}, not {wanted.dtype}", 0
        if ours.shape != wanted.shape:
            yield f"result {place} has the shape {list(ours.shape)}, not {list(wanted.shape)}", 0
        elif not torch.equal(*converted([ours, wanted], torch.complex32, torch.complex64)):
            error, tolerance = error_of(ours, wanted), max(TOLERANCES.get(x.dtype, 0) for x in (ours, wanted))
            if error > tolerance or not tolerance:
                yield f"result {place} is not close", error


def check(entry, mode):
    set_rng_seed(0)
    samples = list(entry.sample_inputs("cpu", dtype_of(mode), requires_grad=mode == "backward"))
    values, compared, found = 0, 0, []
    for number, sample in enumerate(samples):
        given = (sample.input, *sample.args), sample.kwargs
        if sample.kwargs.get("dropout_p"):
            continue
        try:
            expected = reference(entry, mode, given)
        except Exception:
            continue  # There is nothing to compare with.
        values, compared = values + sum(x.numel() for x in expected), compared + 1
        found += [(number, *difference) for difference in differences(entry, mode, given, expected)]
    torch.npu.synchronize()
    fault = None if values else "it compares nothing"
    return {"samples": len(samples), "compared": compared, "differences": found, "fault": fault}


def work(entries, mode, sender):
    torch.set_num_threads(1)
    torch.backends.mkldnn.set_flags(False)  # Its kernels depend on the host.
    torch.npu.conv.allow_hf32 = False
    # The database seeds each sample, and seeding the devices that are absent would take longer than running it.
    torch.manual_seed = torch.default_generator.manual_seed
    for entry in entries:
        sender.send(check(entry, mode))


def run(mode, only):
    """The outcome of each entry. A worker that crashes, hangs or loses its device is replaced."""
    entries = [
        entry
        for entry in op_db
        if only in entry.full_name and not is_listed("skipped", mode, entry.full_name)
        if dtype_of(mode) in entry.supported_dtypes("cpu")
        if mode != "backward" or (entry.supports_autograd and torch.float32 in entry.supported_backward_dtypes("cpu"))
    ]
    rows = []
    while entries:
        receiver, sender = multiprocessing.Pipe(duplex=False)
        worker = FORK.Process(target=work, args=(entries, mode, sender))
        worker.start()
        sender.close()
        fault = None
        while entries and not fault:
            row = {"mode": mode, "entry": entries.pop(0).full_name, "samples": 0, "compared": 0, "differences": []}
            try:
                row |= receiver.recv() if receiver.poll(PATIENCE_SECONDS) else {"fault": "it hangs"}
            except EOFError:
                row["fault"] = "it crashes"
            rows.append(row)
            fault = row["fault"]
        worker.kill()
        worker.join()
    return rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("modes", nargs="*", default=MODES, help="a dtype, or `backward` for gradients in float32")
    parser.add_argument("--only", default="", help="a part of the entries' names")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    gc.freeze()  # Or each worker would copy the database as it collects.
    with ProcessPoolExecutor(min(len(options.modes), len(os.sched_getaffinity(0))), FORK) as pool:
        for rows in pool.map(partial(run, only=options.only), options.modes):
            for row in rows:
                print(json.dumps(row))


if __name__ == "__main__":
    main()
