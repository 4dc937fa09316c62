"""Runs a smoke test on other kinds of machine, and compares its JSON with this one's.

    python tools/other_machines.py [--folder DIR] [--prepare] [windows] [arm] [lowest]

It needs x86-64 Linux with uv, micromamba, and Debian's wine, wine64 and qemu-user-static. The
environments are made once, in the folder. Each gets a script there that runs its Python.
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PYTHON = "3.12"
LOWEST_PYTHON = "3.11"


def run(*words: str | Path) -> None:
    subprocess.run([str(word) for word in words], check=True, stdin=subprocess.DEVNULL)


def conda_python(prefix: Path, platform: str, *packages: str) -> None:
    if not (prefix / "conda-meta").exists():
        options = ["-y", "-q", "--platform", platform, "-c", "conda-forge"]
        run("micromamba", "create", "-p", prefix, *options, *packages)


def install(wheel: Path, *options: str | Path) -> None:
    """The dependencies are named apart, so that `--resolution lowest-direct` applies to them."""
    run("uv", "pip", "install", "-q", *options, "-r", ROOT / "pyproject.toml")
    run("uv", "pip", "install", "-q", *options, "--no-deps", "--reinstall", wheel)


def install_for(platform: str, site: Path, wheel: Path) -> None:
    install(wheel, "--python-platform", platform, "--python-version", PYTHON, "--target", site)


def windows(home: Path, wheel: Path) -> list[str]:
    conda_python(home, "win-64", f"python={PYTHON}")
    install_for("x86_64-pc-windows-msvc", home / "Lib/site-packages", wheel)
    (home / "DLLs/_wmi.pyd").unlink(missing_ok=True)  # Wine lacks what it calls
    drive = "Z:" + str(home).replace("/", "\\")
    wine = [
        "env",
        f"WINEPREFIX={home / 'wine'}",
        f"WINEPATH={drive};{drive}\\Library\\bin",
        "WINEDLLOVERRIDES=mscoree,mshtml=;ucrtbase=n,b",
        "WINEDEBUG=-all",
        "wine",
    ]
    if not (home / "wine").exists():
        run(*wine, "winecfg", "-v", "win10")
    return [*wine, str(home / "python.exe")]


def arm(home: Path, wheel: Path) -> list[str]:
    libraries = "libstdcxx", "sysroot_linux-aarch64=2.28"
    conda_python(home, "linux-aarch64", f"python={PYTHON}", *libraries)
    install_for("aarch64-manylinux_2_28", home / f"lib/python{PYTHON}/site-packages", wheel)
    return [
        *("qemu-aarch64-static", "-cpu", "neoverse-n1"),
        *("-L", str(home / "aarch64-conda-linux-gnu/sysroot")),
        *("-E", f"LD_LIBRARY_PATH={home}/lib:/lib64"),
        str(home / f"bin/python{PYTHON}"),
    ]


def lowest(home: Path, wheel: Path) -> list[str]:
    if not home.exists():
        run("uv", "venv", "-q", "--python", LOWEST_PYTHON, home)
    install(wheel, "--python", home, "--resolution", "lowest-direct", "--only-binary", ":all:")
    return [str(home / "bin/python")]


MACHINES = {"lowest": lowest, "windows": windows, "arm": arm}


def prepared(name: str, folder: Path, wheel: Path) -> Path:
    """The script that runs that machine's Python."""
    script = folder / f"{name}-python"
    script.write_text(f'#!/bin/sh\nexec {shlex.join(MACHINES[name](folder / name, wheel))} "$@"\n')
    script.chmod(0o755)
    return script


def smoke_test(name: str, python: Path, folder: Path) -> object:
    """What `smoke.py` finds there. Wine needs pipes for all three streams."""
    work = folder / f"{name}-work"
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir()
    shutil.copy(ROOT / "tools/smoke.py", work)
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    if name in MACHINES:
        environment.pop("PYTHONPATH", None)
        environment["BELOTE_SIM_CACHE"] = f"../{name}-cache"
    done = subprocess.run(
        [python, "smoke.py"], cwd=work, env=environment, input=b"", capture_output=True
    )
    notices = done.stderr.decode(errors="replace").strip()
    if done.returncode:
        print(f"{name}: FAILED\n{notices}", flush=True)
        return None
    found = json.loads(done.stdout)
    print(f"{name}: {found.pop('machine')}", flush=True)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("machines", nargs="*", default=list(MACHINES))
    parser.add_argument("--folder", type=Path, default=ROOT / "build/other-machines")
    parser.add_argument("--prepare", action="store_true", help="only make the environments")
    arguments = parser.parse_args()
    if unknown := set(arguments.machines) - set(MACHINES):
        parser.error(f"choose from {', '.join(MACHINES)}, not {', '.join(unknown)}")
    folder = arguments.folder.resolve()
    shutil.rmtree(folder / "dist", ignore_errors=True)
    run("uv", "build", "-q", "--wheel", "-o", folder / "dist", ROOT)
    (wheel,) = (folder / "dist").glob("*.whl")
    pythons = {name: prepared(name, folder, wheel) for name in arguments.machines}
    if arguments.prepare:
        return
    expected = smoke_test("here", Path(sys.executable), folder)
    if expected is None:
        sys.exit(1)
    others = [name for name in pythons if smoke_test(name, pythons[name], folder) != expected]
    if others:
        sys.exit(f"Not the same JSON as here: {', '.join(others)}.")
    print(f"The same JSON as here: {', '.join(pythons)}.")


if __name__ == "__main__":
    main()
