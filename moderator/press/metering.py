"""Stops a host's template that runs on, or builds a huge text.

Jinja's sandbox bounds neither. A host's file is compiled with a check around whatever can repeat or
grow. The checks count steps and not seconds, so that a busy machine prints the same as an idle one.
"""

import operator
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any

from jinja2 import nodes, pass_context
from jinja2.compiler import CodeGenerator, Frame
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.visitor import NodeTransformer

from moderator.engine.limits import TEMPLATE_CHARACTERS, TEMPLATE_STEPS

_ITEMS_A_STEP = 100
_STEPS_A_FILE = 50
_SIZED = (str, list, tuple, dict)
_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "*": operator.mul,
    "**": operator.pow,
}


class Overrun(Exception):
    """Its text holds nothing of the game."""


class _Checks(NodeTransformer):
    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        node = super().generic_visit(node)
        if isinstance(node, nodes.For):
            node.iter = _through("counted", node.iter)
        elif isinstance(node, nodes.Include | nodes.Import | nodes.FromImport | nodes.Extends):
            node.template = _through("opened", node.template)
        elif isinstance(node, nodes.BinExpr) and node.operator in _OPERATORS:
            return _through("reckoned", node.left, nodes.Const(node.operator), node.right)
        elif isinstance(node, nodes.Call | nodes.Filter):
            node.args = [_through("measured", argument) for argument in node.args]
            for keyword in node.kwargs:
                keyword.value = _through("measured", keyword.value)
        if isinstance(node, nodes.CallBlock):  # its call must stay a call
            assert isinstance(node.call, nodes.Filter)
            node.call = node.call.node
        is_block_filter = isinstance(node, nodes.Filter) and _filters_a_block(node)
        can_grow = isinstance(node, nodes.Call | nodes.Filter | nodes.Concat | nodes.Mod)
        return _through("measured", node) if can_grow and not is_block_filter else node


def _filters_a_block(node: nodes.Filter) -> bool:
    return node.node is None or (
        isinstance(node.node, nodes.Filter) and _filters_a_block(node.node)
    )


def _through(check: str, value: Any, *arguments: nodes.Expr) -> nodes.Filter:
    return nodes.Filter(value, f"_{check}", list(arguments), [], None, None, lineno=value.lineno)


class _Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        assert isinstance(self.environment, Metered)
        if self.filename in self.environment.hosts_files:
            _Checks().visit(node).set_environment(self.environment)
        super().visit_Template(node, frame)


class Metered(ImmutableSandboxedEnvironment):
    """It serves one message."""

    code_generator_class = _Compiler

    def __init__(self, hosts_files: Collection[str], **options: Any) -> None:
        # Working out constants as it compiles would get ahead of the checks.
        super().__init__(optimized=not hosts_files, **options)
        self.hosts_files = hosts_files
        self._steps = 0
        if hosts_files:
            vars(self)["concat"] = self._joined
        for check in (self._counted, self._opened, self._reckoned, self._measured):
            self.filters[check.__name__] = _at_run_time(check)

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        """The sandbox is for a host's files, and its checks take a tenth of a message's time."""
        return not self.hosts_files or super().is_safe_attribute(obj, attr, value)

    def is_safe_callable(self, obj: Any) -> bool:
        return not self.hosts_files or super().is_safe_callable(obj)

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > TEMPLATE_STEPS:
            raise Overrun(f"takes more than {TEMPLATE_STEPS:,} steps, and may never end")

    def _counted(self, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            self._spend(1)
            yield item

    def _opened(self, template: object) -> object:
        self._spend(_STEPS_A_FILE)
        return template

    def _measured(self, value: object) -> object:
        """A number may be a width."""
        size = len(value) if isinstance(value, _SIZED) else 0
        _allow(abs(value) if isinstance(value, int) else size)
        self._spend(1 + size // _ITEMS_A_STEP)
        return value

    def _reckoned(self, left: Any, sign: str, right: Any) -> object:
        if sign == "**" and isinstance(left, int) and isinstance(right, int):
            _allow(left.bit_length() * right)
        elif sign == "*":
            for one, other in ((left, right), (right, left)):
                if isinstance(one, _SIZED) and isinstance(other, int):
                    _allow(len(one) * other)
        result = _OPERATORS[sign](left, right)
        self._measured(result.bit_length() if isinstance(result, int) else result)
        return result

    def _joined(self, pieces: Iterable[str]) -> str:
        kept, length = [], 0
        for piece in pieces:
            _allow(length := length + len(piece))
            kept.append(piece)
        return "".join(kept)


def _at_run_time(check: Callable[..., object]) -> Callable[..., object]:
    return pass_context(lambda _, *arguments: check(*arguments))


def _allow(size: int) -> None:
    if size > TEMPLATE_CHARACTERS:
        raise Overrun(f"makes a text, a list or a number larger than {TEMPLATE_CHARACTERS:,}")
