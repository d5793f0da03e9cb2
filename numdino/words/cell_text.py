"""Which strings of a notebook's code are words for the reader, and that code with other words in them.

A string counts only if it goes nowhere but to the reader: one that the code also measures, compares or passes
on stays as it is. Translations go back in as string literals. So they can change no answer, and run no code.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from inspect import cleandoc
from typing import NamedTuple, TypeGuard

_QUESTIONS = {"ask": 1, "predict": 1, "Question": 0, "dict": 0}
"""Each with the place of its prompt."""
_QUESTION_WORDS = ("prompt", "hints", "solution")
_SHOW = {
    "Markdown",
    "print",
    "set_title",
    "set_xlabel",
    "set_ylabel",
    "suptitle",
    "title",
    "xlabel",
    "ylabel",
}
_CHART_WORDS = ("alt", "label", "title", "trial", "xlabel", "ylabel")
_CONVERSIONS = {"r": "repr", "s": "str", "a": "ascii"}
_BLOCK = r"(?:[-*+] |\d+[.)] |[|>#]|\$\$)"


class Sentence(NamedTuple):
    """As in a catalogue: values stand in `{placeholders}`, and any other brace is doubled."""

    one: str
    many: str = ""


Translations = Mapping[Sentence, Sequence[str]]


def unwrapped(text: str) -> str:
    """Markdown with a line for each paragraph, so that breaking its lines anew makes it no other sentence."""
    text = cleandoc(text).strip()
    if "```" in text:
        return text
    return re.sub(rf"(?m)^(?![|#]|\$\$).+(?:(?<!  )\n(?! *(?:{_BLOCK}|$)).+)+", _one_line, text)


def _one_line(lines: re.Match[str]) -> str:
    return re.sub(r" *\n *", " ", lines[0])


def doubled(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def has_words(text: str) -> bool:
    """A decimal point and a times sign differ between languages too."""
    return bool(re.search(r"[^\W\d_][a-z]|\d[.,]\d", re.sub(r"\{[^{}]*\}|\\(?!times)[a-z]+", "", text)))


class Code:
    """The code cells of one notebook. They share their names."""

    def __init__(self, cells: Sequence[str]) -> None:
        self._cells, self._trees = cells, [_parsed(cell) for cell in cells]
        self._variable: dict[ast.AST, object] = {}
        self._uses: dict[object, list[ast.AST]] = defaultdict(list)
        self._values: dict[object, list[ast.expr | None]] = defaultdict(list)
        self._shown: set[ast.AST] = set()
        self._labels: list[set[Sentence]] = []
        """Those of one question, which must stay different from each other."""
        for tree in self._trees:
            self._note_variables(tree, {})
        nodes = [node for tree in self._trees for node in _walk(tree)]
        for node in nodes:
            if isinstance(node, ast.Call | ast.Dict):
                self._note_shown(node)
        while due := [v for v, uses in self._uses.items() if v in self._values and self._shown >= set(uses)]:
            for variable in due:
                del self._uses[variable]
                self._show(*self._values[variable])
        found = {node: sentence for node in nodes if (sentence := _sentence(node))}
        needed = {sentence for node, sentence in found.items() if node not in self._shown}
        self._found = {node: sentence for node, sentence in found.items() if sentence not in needed}

    def sentences(self, cell: int) -> list[Sentence]:
        nodes = (node for node in _walk(self._trees[cell]) if node in self._found)
        return [self._found[node] for node in nodes if has_words(self._found[node].one)]

    def translated(self, translations: Translations) -> list[str]:
        """Call it once: it changes the parsed code."""
        usable = dict(translations)
        for labels in self._labels:
            if len({" ".join(translations.get(label, label)[0].split()) for label in labels}) < len(labels):
                usable = {sentence: forms for sentence, forms in usable.items() if sentence not in labels}
        writer = _Writer({node: usable[one] for node, one in self._found.items() if one in usable})
        return [writer.cell(*cell) for cell in zip(self._cells, self._trees, strict=True)]

    def _note_variables(self, scope: ast.AST, outer: Mapping[str, object]) -> None:
        """A value that is not written out in an assignment, such as a loop's, is None."""
        nodes = list(_in_scope(scope))
        bound = [node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
        arguments = [node.arg for node in nodes if isinstance(node, ast.arg)]
        own = {} if isinstance(scope, ast.Module) else {name: (scope, name) for name in bound + arguments}
        known = {**outer, **own}
        assignments = (node for node in nodes if isinstance(node, ast.Assign) and len(node.targets) == 1)
        values = dict(pair for node in assignments for pair in _assigned(node.targets[0], node.value))
        for node in nodes:
            if isinstance(node, ast.Name):
                self._variable[node] = variable = known.get(node.id, node.id)
                if node not in values:
                    self._uses[variable].append(node)
                if isinstance(node.ctx, ast.Store):
                    self._values[variable].append(values.get(node))
            elif isinstance(node, ast.FunctionDef | ast.Lambda):
                self._note_variables(node, known)

    def _note_shown(self, node: ast.Call | ast.Dict) -> None:
        if isinstance(node, ast.Dict):
            given = {k.value: v for k, v in zip(node.keys, node.values, strict=True) if _is_string(k)}
            if "prompt" in given:
                self._note_question({str(name): value for name, value in given.items()})
            return
        name, keywords = _called(node), {keyword.arg: keyword.value for keyword in node.keywords}
        if name in _QUESTIONS:
            self._show(*node.args[_QUESTIONS[name] :][: name != "dict"])
            self._note_question(keywords)
        elif name in _SHOW:
            self._show(*node.args)
        elif name == "Tiles" and isinstance(captions := node.args[-1] if node.args else None, ast.Dict):
            self._show_labels(captions.keys, [])
        if isinstance(node.func, ast.Attribute):
            self._show(*map(keywords.get, _CHART_WORDS))

    def _note_question(self, given: Mapping[str | None, ast.expr]) -> None:
        self._show(*map(given.get, _QUESTION_WORDS))
        wrong, whys = self._mistakes(given.get("mistakes"))
        self._show(*whys)
        if choices := given.get("choices"):
            self._show_labels([choices], [*filter(None, map(given.get, ("answer", "truth"))), *wrong])
        elif tree := given.get("tree"):
            self._show_labels(list(self._outcomes(tree)), wrong)

    def _mistakes(self, mistakes: ast.expr | None) -> tuple[list[ast.expr | None], list[ast.expr]]:
        """The wrong answers or branches, and their explanations. None stands for some that are computed."""
        if not isinstance(mistakes, ast.Dict):
            return [None] * (mistakes is not None), []
        whys = (why.values if isinstance(why, ast.Dict) else [why] for why in mistakes.values)
        return mistakes.keys, [why for some in whys for why in some]

    def _outcomes(self, tree: ast.expr | None) -> Iterator[ast.expr | None]:
        if isinstance(tree, ast.Name):
            for value in self._values.get(self._variable[tree], ()):
                yield from self._outcomes(value) if isinstance(value, ast.Dict) else [None]
        elif isinstance(tree, ast.Dict):
            yield from tree.keys
            for value in tree.values:
                if isinstance(value, ast.Tuple):
                    yield from self._outcomes(value.elts[-1])
        else:
            yield None

    def _show_labels(self, labels: Sequence[ast.expr | None], named: Sequence[ast.expr | None]) -> None:
        """Choices or outcomes, if every answer that is `named` is written out as one of them."""
        offered, needed = ({t for node in nodes for t in self._texts(node, ())} for nodes in (labels, named))
        if None not in offered and needed <= offered:
            self._show(*labels, *named)
            self._labels.append(set(filter(None, offered)))

    def _texts(self, node: ast.expr | None, seen: tuple[object, ...]) -> Iterator[Sentence | None]:
        """What it can be, or hold. None is anything that is computed."""
        if isinstance(node, ast.Name) and (variable := self._variable[node]) not in seen:
            for value in self._values.get(variable, [None]):
                yield from self._texts(value, (*seen, variable))
        elif parts := self._alternatives(node):
            for part in parts:
                yield from self._texts(part, seen)
        else:
            yield _sentence(node)

    def _alternatives(self, node: ast.expr | None) -> list[ast.expr]:
        match node:
            case ast.List(elts=parts) | ast.Tuple(elts=parts):
                return parts
            case ast.IfExp(body=one, orelse=other):
                return [one, other]
            case ast.Subscript(value=ast.Name() as name):
                values = self._values.get(self._variable[name], [None])
                return [name] if all(isinstance(value, ast.List | ast.Tuple) for value in values) else []
        return []

    def _show(self, *nodes: ast.expr | None) -> None:
        for node in filter(None, nodes):
            self._shown.add(node)
            match node:
                case ast.JoinedStr(values=parts):
                    self._show(*parts)
                case ast.FormattedValue(value=part) | ast.Starred(value=part):
                    self._show(part)
                case ast.BinOp(left=one, op=ast.Add() | ast.Mult(), right=other):
                    self._show(one, other)
                case ast.ListComp(elt=part) | ast.GeneratorExp(elt=part):
                    self._show(part)
                case ast.Call(func=ast.Attribute(value=between, attr="join"), args=[parts]):
                    self._show(between, parts)
                case _:
                    self._show(*self._alternatives(node))


class _Writer(ast.NodeTransformer):
    def __init__(self, forms: Mapping[ast.AST, Sequence[str]]) -> None:
        self._forms = forms

    def cell(self, source: str, tree: ast.AST) -> str:
        """Only the strings change, so comments and layout stay."""
        code = source.encode()
        starts = [0, *(found.end() for found in re.finditer(rb"\r\n|\r|\n", code))]
        for node in sorted(self._outermost(tree), key=_place, reverse=True):
            start = starts[node.lineno - 1] + node.col_offset
            end = starts[(node.end_lineno or 0) - 1] + (node.end_col_offset or 0)
            code = code[:start] + self._source(node).encode() + code[end:]
        return code.decode()

    def _outermost(self, node: ast.AST) -> Iterator[ast.expr]:
        """Python 3.11 does not know where in an f-string its parts are, so that is written whole."""
        if isinstance(node, ast.expr) and node in self._forms:
            yield node
        elif not isinstance(node, ast.JoinedStr):
            for child in ast.iter_child_nodes(node):
                yield from self._outermost(child)
        elif any(part in self._forms for part in ast.walk(node)):
            yield node

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.expr) and (node in self._forms or isinstance(node, ast.JoinedStr)):
            return ast.parse(self._source(node), mode="eval").body
        return self.generic_visit(node)

    def _source(self, node: ast.expr) -> str:
        if isinstance(node, ast.Call):
            one, *many = (repr(form.format()) for form in self._forms[node])
            return f"{ast.unparse(node.func)}({ast.unparse(node.args[0])}, {one}, {many[-1]})"
        text, values = _template(node)
        if node in self._forms:
            spaces = re.fullmatch(r"( *).*?( *)", text)
            text = self._forms[node][0].join(spaces.groups() if spaces else ("", ""))
        if not values:
            return _literal(text.format())
        if all(re.fullmatch(r"\{[\w. +*/-]+\}", name) for name, _value in values):
            return f"f{_literal(text)}"
        # Its values are worked out in their first order, whatever the order of the translation.
        places = {name: f"{{{place}}}" for place, (name, _value) in enumerate(values)}
        text = re.sub(r"\{\{|\}\}|\{[^{}]*\}", lambda found: places.get(found[0], found[0]), text)
        return f"{_literal(text)}.format({', '.join(self._value(value) for _name, value in values)})"

    def _value(self, value: ast.FormattedValue) -> str:
        source = ast.unparse(self.visit(value.value))
        if value.conversion != -1:
            source = f"{_CONVERSIONS[chr(value.conversion)]}({source})"
        if not value.format_spec:
            return source
        spec = ast.unparse(value.format_spec)
        return f"{'formatted' if re.search('[,f%].$', spec) else 'format'}({source}, {spec})"


def _literal(text: str) -> str:
    is_plain = text.replace("\n", "").replace("\xa0", "").isprintable() and not re.search(r'"|\\$', text)
    quotes = '"""' if "\n" in text else '"'
    return "r" * ("\\" in text) + quotes + text + quotes if is_plain else repr(text)


def _template(node: ast.expr) -> tuple[str, list[tuple[str, ast.FormattedValue]]]:
    """Its text, and each placeholder with its value."""
    text, values = "", list[tuple[str, ast.FormattedValue]]()
    for part in node.values if isinstance(node, ast.JoinedStr) else [node]:
        if isinstance(part, ast.FormattedValue):
            name = ast.unparse(part.value)
            is_plain = not (re.search(r"[{}:!\[\n]", name) or part.format_spec or part.conversion != -1)
            is_again = "(" in name and f"{{{name}}}" in dict(values)
            if is_again or not is_plain:
                name = f"{' '.join(re.findall(r'[A-Za-z0-9_.]+', name))} #{len(values) + 1}"
            values.append((f"{{{name}}}", part))
            text += values[-1][0]
        elif _is_string(part):
            text += doubled(str(part.value))
    return text, values


def _sentence(node: ast.AST | None) -> Sentence | None:
    if isinstance(node, ast.Call) and _called(node) == "counted" and not node.keywords:
        nouns = [doubled(str(noun.value)) for noun in node.args[1:] if _is_string(noun)]
        return Sentence(*[*nouns, f"{nouns[0]}s"][:2]) if len(nouns) == len(node.args) - 1 > 0 else None
    if isinstance(node, ast.JoinedStr) or _is_string(node):
        return Sentence(unwrapped(_template(node)[0]))
    return None


def _parsed(cell: str) -> ast.Module:
    """A magic counts as a comment. A cell that is not Python has no sentences."""
    try:
        return ast.parse("" if cell.startswith("%%") else re.sub(r"(?m)^[%!]", "#", cell))
    except (SyntaxError, ValueError):
        return ast.parse("")


def _walk(node: ast.AST) -> Iterator[ast.AST]:
    """In the order of the source. The pieces of an f-string, and the nouns of `counted`, are left out."""
    yield node
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.JoinedStr):
        children = [part.value for part in children if isinstance(part, ast.FormattedValue)]
    elif isinstance(node, ast.Call) and _sentence(node):
        children = [node.args[0]]
    for child in children:
        yield from _walk(child)


def _in_scope(scope: ast.AST) -> Iterator[ast.AST]:
    for node in ast.iter_child_nodes(scope):
        yield node
        if not isinstance(node, ast.FunctionDef | ast.Lambda):
            yield from _in_scope(node)


def _assigned(target: ast.expr, value: ast.expr) -> Iterator[tuple[ast.AST, ast.expr]]:
    if isinstance(target, ast.Name):
        yield target, value
    elif (
        isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple) and len(target.elts) == len(value.elts)
    ):
        for pair in zip(target.elts, value.elts, strict=True):
            yield from _assigned(*pair)


def _called(call: ast.Call) -> str:
    return str(getattr(call.func, "attr", None) or getattr(call.func, "id", ""))


def _is_string(node: ast.AST | None) -> TypeGuard[ast.Constant]:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _place(node: ast.expr) -> tuple[int, int]:
    return node.lineno, node.col_offset
