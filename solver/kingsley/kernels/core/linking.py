"""This module makes a function callable from compiled code, without making machine code for it alone.

Numba's `register_jitable` optimises and assembles each function, and then does so again in every caller, up to the
one that Python calls. Only that last result is ever run, and the rest takes over half of the time to compile.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, compiler
from numba.core.codegen import JITCodeLibrary
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

Body = Callable[..., Any]


class Unassembled(JITCodeLibrary):
    """This LLVM code is only ever linked into an entry, with the `kernels` that it calls, directly or not."""

    def __init__(self, codegen: Any, name: str) -> None:
        super().__init__(codegen, name)
        self.kernels = [self]

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def translated(body: Body, arguments: tuple[Any, ...], is_inlined: bool) -> Any:
    """Translate a function into LLVM's language, for arguments of these types."""
    context = cpu_target.target_context
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = flags.no_rewrites = True
    flags.nrt = False
    flags.error_model = "numpy"
    flags.forceinline = is_inlined
    library = Unassembled(context.codegen(), body.__name__)
    return compiler.compile_extra(cpu_target.typing_context, context, body, arguments, None, flags, {}, library)


def link(name: Body, body_for: Callable[[Any], Body], is_inlined: bool) -> None:
    """Compiled calls of `name` go to the body that is chosen for the type of their first argument."""

    @cache
    def body_in_llvm(arguments: tuple[Any, ...]) -> Any:
        return translated(body_for(arguments[0]), arguments, is_inlined)

    class Typing(AbstractTemplate):
        key = name

        def generic(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
            return None if keywords else body_in_llvm(tuple(map(types.unliteral, arguments))).signature

    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        callee = body_in_llvm(signature.args)
        caller = context.active_code_library
        needed = callee.library.kernels
        linked = caller.kernels if isinstance(caller, Unassembled) else caller._linking_libraries
        # Each must come after all of its callers, since LLVM drops what nothing has called for yet.
        linked[:] = [each for each in linked if each not in needed] + needed
        return context.call_internal(builder, callee.fndesc, signature, arguments)

    infer_global(name, types.Function(Typing))
    lower_builtin(name, types.VarArg(types.Any))(call)


def call_llvm(builder: Any, name: str, result: Any, *vectors: Any) -> Any:
    """Call one of LLVM's own functions on vectors of integers, from a kernel that is written in its language."""
    shape = ir.FunctionType(result, [each.type for each in vectors])
    vector = vectors[0].type
    function = cgutils.get_or_insert_function(builder.module, shape, f"llvm.{name}.v{vector.count}{vector.element}")
    return builder.call(function, vectors)
