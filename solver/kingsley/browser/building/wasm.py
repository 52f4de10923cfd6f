"""This module compiles an entry into a WebAssembly module that Pyodide can load.

Numba has no such target, but the LLVM code that it first writes names no offsets, and so fits any width of pointer.
That code is taken before Numba optimises it for this machine, and is optimised for WebAssembly instead.
"""

import sys
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.codegen import CPUCodeLibrary
from numba.core.registry import cpu_target

from kingsley.browser.building.tools import run
from kingsley.kernels.core.linking import Unassembled, translated
from kingsley.kernels.core.pinning import Pinned, struct_type

_TRIPLE = "wasm32-unknown-emscripten"
_FEATURES = "+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext"
_POINTER = np.uint32
_EXPORT = "call"
_LINKER = [sys.executable, "-m", "ziglang", "wasm-ld", "-shared", "--experimental-pic", "--strip-all"]

_module_defining: dict[str, ir.Module] = {}


def keep_first_code() -> None:
    """From now on, keep the code of each function that Numba translates. This process can no longer run kernels."""
    add_for_this_machine = CPUCodeLibrary.add_ir_module

    def add(library: Any, module: ir.Module) -> None:
        _module_defining.update({function.name: module for function in module.functions if function.blocks})
        if not isinstance(library, Unassembled):  # Numba's own helpers are found by their machine code.
            add_for_this_machine(library, module)

    CPUCodeLibrary.add_ir_module = add


def compile_entry(entry: Callable[..., Any], arguments: tuple[Any, ...], target: Path) -> list[str]:
    """Write a module whose function `call(arguments, results)` takes two addresses. Returns the results' types."""
    _check_layout(arguments)
    translation = translated(entry, tuple(map(numba.typeof, arguments)), is_inlined=False)
    module = _linked(_caller_of(translation))
    _optimise(module)

    object_file = target.with_suffix(".o")
    object_file.write_bytes(_machine().emit_object(module))
    run(*_LINKER, f"--export={_EXPORT}", object_file, "-o", target)
    object_file.unlink()
    return [str(each) for each in _parts_of(translation.signature.return_type)]


@cache
def _machine() -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(_TRIPLE)
    return target.create_target_machine(features=_FEATURES, opt=3, reloc="pic", codemodel="default")


def _check_layout(parts: tuple[Any, ...]) -> None:
    """Python fills in the structs that compiled code reads, so both must place every field alike."""
    struct = ir.LiteralStructType([cpu_target.target_context.get_value_type(numba.typeof(each)) for each in parts])
    layout = struct_type(parts, _POINTER)
    ours = [*(field[1] for field in (layout.fields or {}).values()), layout.itemsize]
    offsets = [struct.get_element_offset(_machine().target_data, index) for index in range(len(parts))]
    if ours != [*offsets, struct.get_abi_size(_machine().target_data)]:
        raise AssertionError(f"Python and LLVM lay out {struct} differently")
    for part in parts:
        if isinstance(part, Pinned | tuple):
            _check_layout(part.parts if isinstance(part, Pinned) else part)


def _parts_of(result: Any) -> list[Any]:
    if result == types.none:
        return []
    return [types.unliteral(each) for each in (result if isinstance(result, types.BaseTuple) else [result])]


def _caller_of(translation: Any) -> ir.Module:
    """Write the function that reads the arguments, calls the entry, and stores each result in 64 bits."""
    context, signature = cpu_target.target_context, translation.signature
    struct = ir.LiteralStructType([context.get_value_type(each) for each in signature.args])
    shape = ir.FunctionType(ir.IntType(32), [struct.as_pointer(), ir.IntType(64).as_pointer()])
    module = ir.Module(_EXPORT)
    caller = ir.Function(module, shape, _EXPORT)
    builder = ir.IRBuilder(caller.append_basic_block())

    entry = context.declare_function(module, translation.fndesc)
    arguments = cgutils.unpack_tuple(builder, builder.load(caller.args[0]))
    status, result = context.call_conv.call_function(builder, entry, signature.return_type, signature.args, arguments)
    values = cgutils.unpack_tuple(builder, result) if isinstance(signature.return_type, types.BaseTuple) else [result]
    for index, kind in enumerate(_parts_of(signature.return_type)):
        if not isinstance(kind, types.Integer | types.Boolean):
            raise TypeError(f"an entry may return only whole numbers and truth values, not {kind}")
        word = context.cast(builder, values[index], kind, types.int64)
        builder.store(word, cgutils.gep(builder, caller.args[1], index))
    builder.ret(builder.zext(status.is_error, shape.return_type))
    return module


def _linked(caller: ir.Module) -> Any:
    """Join the caller with all the code that it reaches."""
    whole = _parsed(caller)
    for module in _callers_first(caller)[1:]:  # LLVM drops what nothing has called for yet.
        whole.link_in(_parsed(module))
    for each in (*whole.functions, *whole.global_variables):
        if not each.is_declaration and each.name != _EXPORT:
            each.linkage = "internal"
    whole.verify()
    return whole


def _callers_first(caller: ir.Module) -> list[ir.Module]:
    callees_first: list[ir.Module] = []

    def visit(module: ir.Module) -> None:
        if module not in callees_first:
            for callee in _callees_of(module):
                visit(callee)
            callees_first.append(module)

    visit(caller)
    return callees_first[::-1]


def _callees_of(module: ir.Module) -> Iterator[ir.Module]:
    declared = (function.name for function in module.functions if not function.blocks)
    return (_module_defining[name] for name in declared if name in _module_defining)


def _parsed(module: ir.Module) -> Any:
    module.triple = _TRIPLE
    module.data_layout = str(_machine().target_data)
    return llvm.parse_assembly(str(module))


def _optimise(module: Any) -> None:
    passes = llvm.create_pass_builder(_machine(), llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
