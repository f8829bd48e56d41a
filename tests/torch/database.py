"""Runs PyTorch's operator database (OpInfo) on the npu device, against the CPU, and prints the entries that fail.

test_database.py runs it as a program, since a process that has used the device cannot fork.
"""

import argparse
import multiprocessing
import random
import warnings

import torch
from torch.testing._internal.common_methods_invocations import op_db
from torch.utils._pytree import tree_leaves, tree_map

TOLERANCES = {torch.float16: 1e-2, torch.bfloat16: 5e-2, torch.float32: 2e-3, torch.complex64: 2e-3}
PATIENCE_SECONDS = 120


def copy_to(device, value):
    if isinstance(value, torch.Tensor):
        if value.layout != torch.strided or any(stride == 0 for stride in value.stride()):
            return value.detach().to(device, copy=True).requires_grad_(value.requires_grad)
        # Some entries look at the storage around a view.
        storage = torch.empty(0, dtype=value.dtype).set_(value.untyped_storage()).to(device, copy=True)
        view = storage.as_strided(value.shape, value.stride(), value.storage_offset())
        return view.detach().requires_grad_(value.requires_grad)
    return device if isinstance(value, str | torch.device) and str(value) == "cpu" else value


def tensors_with_gradients(tree):
    return [x for x in tree_leaves(tree) if isinstance(x, torch.Tensor) and x.requires_grad]


def evaluate(entry, sample, device):
    """Its results, and the gradients of those that have any."""
    arguments, keywords = given = tree_map(lambda x: copy_to(device, x), ((sample.input, *sample.args), sample.kwargs))
    results = tree_leaves(entry(*arguments, **keywords))
    if outputs := tensors_with_gradients(results):
        slopes = [torch.arange(x.numel()).cos().view(x.shape).to(x.dtype).to(x.device) for x in outputs]
        results += torch.autograd.grad(outputs, tensors_with_gradients(given), slopes, materialize_grads=True)
    return tree_map(lambda x: x.detach().cpu() if isinstance(x, torch.Tensor) else x, results)


def expect_near(actual, expected):
    tolerance = TOLERANCES.get(getattr(expected, "dtype", None))
    if tolerance is None:
        return torch.testing.assert_close(actual, expected, equal_nan=True)
    finite = expected[expected.isfinite()].abs()
    typical = max(float(finite.max()) / 8 if finite.numel() else 0, 0.01)
    torch.testing.assert_close(actual, expected, rtol=tolerance, atol=tolerance * typical, equal_nan=True)


def check(entry, dtype, backward, options):
    torch.manual_seed(options.seed)
    samples = [x for x in entry.sample_inputs("cpu", dtype, requires_grad=backward) if not x.kwargs.get("dropout_p")]
    random.Random(options.seed).shuffle(samples)
    for sample in samples[: options.samples]:
        try:
            expected = evaluate(entry, sample, "cpu")
        except Exception:
            continue  # There is nothing to compare with.
        for pair in zip(evaluate(entry, sample, "npu"), expected, strict=True):
            expect_near(*pair)


def work(jobs, options, sender):
    """It stops at a failure, which may have left the device in a state that refuses all work."""
    torch.set_num_threads(1)
    torch.npu.conv.allow_hf32 = False
    for job in jobs:
        try:
            check(*job, options)
        except Exception as error:
            return sender.send(" ".join(f"{type(error).__name__}: {error}".split())[:400])
        sender.send(None)


def outcomes(jobs, options):
    """For each job, why it has failed, or None."""
    while jobs:
        receiver, sender = multiprocessing.Pipe(duplex=False)
        worker = multiprocessing.get_context("fork").Process(target=work, args=(jobs, options, sender))
        worker.start()
        sender.close()
        failure = None
        while jobs and failure is None:
            try:
                failure = receiver.recv() if receiver.poll(PATIENCE_SECONDS) else "it hangs"
            except EOFError:
                failure = "it crashes"
            yield jobs.pop(0), failure
        worker.kill()
        worker.join()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("modes", nargs="+", help="a dtype, or `backward` for gradients in float32")
    parser.add_argument("--only", default="", help="a part of the entries' names")
    parser.add_argument("--skip", nargs="*", default=[], help="whole names")
    parser.add_argument("--samples", type=int, default=4)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    for mode in options.modes:
        backward = mode == "backward"
        dtype = getattr(torch, "float32" if backward else mode)
        jobs = [
            (entry, dtype, backward)
            for entry in op_db
            if options.only in entry.full_name and entry.full_name not in options.skip
            if dtype in entry.supported_dtypes("cpu")
            if not backward or (entry.supports_autograd and dtype in entry.supported_backward_dtypes("cpu"))
        ]
        for (entry, *_), failure in outcomes(jobs, options):
            print(mode, entry.full_name, failure or "passes", sep="\t", flush=True)


if __name__ == "__main__":
    main()
