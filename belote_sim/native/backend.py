"""LLVM's part: from a module to an object file. Imported only when compiling."""

import re

import llvmlite.binding as llvm
from numba.core.registry import cpu_target

from belote_sim.native.cache import MachineCode
from belote_sim.native.tracing import LANE_LOOP

_ADDRESS = "numba.dynamic.globals"  # holds an address of this process, such as a huge array's
_COUNTING = ("NRT_incref", "NRT_decref")  # of the references to an array
# If these were internal, LLVM would fold or rewrite them, and they could no longer be recognised.
_AS_IT_IS = (_ADDRESS, *_COUNTING)
_FUNCTION_HEAD = re.compile(r"^define .*\)(?: \w*unnamed_addr)?", re.MULTILINE)
_ARRAY_DATA = re.compile(r"^(@\.const\.array\.data.*), align \d+$", re.MULTILINE)


def target_machine() -> llvm.TargetMachine:
    """The machine that Numba compiles for, which `NUMBA_CPU_NAME` may hold back."""
    _, cpu, features = cpu_target.target_context.codegen().magic_tuple()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(
        cpu, features, opt=3, reloc=relocation, codemodel="jitdefault", jit=True
    )


def optimise(module: llvm.ModuleRef, root: str) -> None:
    """Leave the function `root`, and what it needs, at their fastest."""
    for symbol in (*module.functions, *module.global_variables):
        if not (symbol.is_declaration or symbol.name == root or symbol.name.startswith(_AS_IT_IS)):
            symbol.linkage = "internal"
    options = llvm.create_pipeline_tuning_options(3)
    options.loop_vectorization, options.slp_vectorization = True, False
    machine = target_machine()
    if any(function.name in _COUNTING for function in module.functions):
        _prune_counting(module, llvm.create_pass_builder(machine, options))
    builder = llvm.create_pass_builder(machine, options)
    passes = builder.getModulePassManager()
    passes.add_refprune_pass()
    passes.add_global_dead_code_eliminate_pass()
    passes.run(module, builder)


def _prune_counting(module: llvm.ModuleRef, builder: llvm.PassBuilder) -> None:
    """Numba's own steps for this. A loop that still counts references cannot be vectorised."""
    passes = llvm.create_new_module_pass_manager()
    passes.add_always_inliner_pass()
    passes.add_sroa_pass()
    passes.add_simplify_cfg_pass()
    passes.add_instruction_combine_pass()
    passes.add_jump_threading_pass()
    passes.add_refprune_pass()
    passes.run(module, builder)


def imports_of(module: llvm.ModuleRef) -> list[str]:
    symbols = (*module.functions, *module.global_variables)
    return [s.name for s in symbols if s.is_declaration and not s.name.startswith("llvm.")]


def machine_code(module: llvm.ModuleRef, source: object = None) -> MachineCode:
    """Of an optimised module. `source` holds whatever the code may have the address of."""
    text = str(module)
    object_file = target_machine().emit_object(llvm.parse_assembly(_aligned(text)))
    owner = source if _ADDRESS in text else None
    return MachineCode(object_file, imports_of(module), _lanes_are_vectorised(text), owner=owner)


def _aligned(text: str) -> str:
    """LLVM spills vectors to a stack that is aligned to 16 bytes only. Spills then straddle cache
    lines, and at an unlucky depth of the caller a page, which costs a third of the speed.
    The rows of a global array should not straddle cache lines either."""
    return _ARRAY_DATA.sub(r"\1, align 64", _FUNCTION_HEAD.sub(r"\g<0> alignstack(64)", text))


def _lanes_are_vectorised(text: str) -> bool:
    """Whether every loop that carries the `LANE_LOOP` mark was vectorised."""
    nodes = dict(re.findall(r"^(!\d+) = (?:distinct )?!\{(.*)\}$", text, re.MULTILINE))
    loops = [" ".join(nodes.get(part, "") for part in node.split(", ")) for node in nodes.values()]
    return all("isvectorized" in loop for loop in loops if LANE_LOOP in loop)
