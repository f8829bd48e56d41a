"""The foothill command."""

from __future__ import annotations

import argparse
import json
import os
import shutil
import signal
import sys
from pathlib import Path

from . import _core, _reference, _sdk


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="foothill", description="Builds and runs aclnn programs without an NPU.")
    parser.add_argument("--version", action="version", version=f"foothill {_core.VERSION}")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("prefix", help="print the root of the SDK, which has include and lib64")
    commands.add_parser("info", help="show the version, vector target, threads, back ends and count of operators")
    operators = commands.add_parser("operators", help="list the operators, or show one and its dtypes")
    operators.add_argument("name", nargs="?", help="the vendor's name or PyTorch's, such as aclnnGelu or torch.cumsum")
    operators.add_argument("--soc", metavar="NAME", help="the chip; the default is FOOTHILL_SOC, or else Ascend910B4")
    run = commands.add_parser("run", help="run a program against the SDK")
    run.add_argument("--check", action="store_true", help="report the mistakes that a chip would punish")
    run.add_argument("--strict", action="store_true", help="check, and let warnings fail the run too")
    run.add_argument("--no-refuse", action="store_true", help="check, but run a call that has an error")
    run.add_argument("--suppressions", metavar="FILE", help="check, but leave out the findings that this lists")
    run.add_argument("--report", metavar="FILE", help="check, and write the findings there too, as SARIF")
    run.add_argument("--soc", metavar="NAME", help="hold it to one chip's rules, such as Ascend910B4")
    run.add_argument("--trace", metavar="FILE", help="write a timeline that Perfetto opens")
    run.add_argument("program", nargs=argparse.REMAINDER, metavar="-- PROGRAM ...")
    return parser


def profile_of(soc: str, origin: str) -> int:
    try:
        return _core.profile_of(soc)
    except ValueError as error:
        raise ValueError(f"{origin} is {soc!r} but {error}") from None


def show_operators(options: argparse.Namespace) -> None:
    if options.soc is not None:
        profile = profile_of(options.soc, "--soc")
    else:
        profile = profile_of(os.environ.get("FOOTHILL_SOC") or "Ascend910B4", "FOOTHILL_SOC")
    if options.name is None:
        print(*(" ".join([name, *others]) for name, others in _reference.torch_names().items()), sep="\n")
    else:
        print(*(_reference.describe(name, profile) for name in _reference.find(options.name)), sep="\n\n")


def is_report(path: Path) -> bool:
    try:
        return bool(json.loads(path.read_bytes())["runs"][0]["tool"]["driver"]["name"] == "foothill")
    except (ValueError, LookupError, TypeError):
        return False


def start_report(path: Path) -> None:
    """Each process adds to it. A file that is no earlier report is left alone, since the name may be a slip."""
    if path.exists() and path.stat().st_size > 0 and not is_report(path):
        raise ValueError(f"--report is {str(path)!r}, which holds something other than Foothill's report")
    log = {"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "foothill"}}, "results": []}]}
    path.write_text(json.dumps(log) + "\n")


def run(options: argparse.Namespace) -> None:
    command = options.program[1:] if options.program[:1] == ["--"] else options.program
    if not command:
        raise ValueError("run needs a program: foothill run -- PROGRAM ...")
    if shutil.which(command[0], path=os.pathsep.join([str(_sdk.prefix() / "bin"), *os.get_exec_path()])) is None:
        raise ValueError(f"{command[0]!r} is not found, or is not executable")
    if options.soc is not None:
        profile_of(options.soc, "--soc")
    checks = options.check or options.strict or options.no_refuse or options.suppressions or options.report
    if options.suppressions and not os.path.isfile(options.suppressions):
        raise ValueError(f"--suppressions is {options.suppressions!r}, which is not a file")
    if options.report:
        start_report(Path(options.report))
    settings = {
        "FOOTHILL_CHECK": checks and "1",
        "FOOTHILL_CHECK_STRICT": options.strict and "1",
        "FOOTHILL_CHECK_REFUSE": options.no_refuse and "0",
        "FOOTHILL_CHECK_SUPPRESSIONS": options.suppressions and os.path.abspath(options.suppressions),
        "FOOTHILL_CHECK_REPORT": options.report and os.path.abspath(options.report),
        # torch_npu's queue thread would make the calls, and it knows no line of the program.
        "TASK_QUEUE_ENABLE": checks and "0",
        "FOOTHILL_SOC": options.soc,
        "FOOTHILL_TRACE": options.trace and os.path.abspath(options.trace),
    }
    # The script is the one place that knows the tree's variables. The user's words reach it only as arguments.
    script = 'source "$1/set_env.sh" && shift && exec -- "$@"'
    environment = os.environ | {name: value for name, value in settings.items() if value}
    os.execvpe("bash", ["bash", "-c", script, "foothill", str(_sdk.prefix()), *command], environment)


def main() -> None:
    options = make_parser().parse_args()
    # Python ignores these. So `| head` would give an error, and a program that we run would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    try:
        if options.command == "prefix":
            print(_sdk.prefix())
        elif options.command == "info":
            print(f"version: {_core.VERSION}\nvector target: {_core.vector_target()}")
            print(f"threads: {_core.threads()}\nback ends: {', '.join(_core.backends())}")
            print(f"operators: {len(_core.operator_names())}")
        elif options.command == "operators":
            show_operators(options)
        else:
            run(options)
    except LookupError as error:
        sys.exit(f"foothill: {error}")
    except (OSError, ValueError) as error:
        print(f"foothill: {error}", file=sys.stderr)
        sys.exit(2)
