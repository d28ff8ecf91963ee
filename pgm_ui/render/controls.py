"""Controls as plain HTML. The player reads `data-key`, and what each `data-` attribute asks for."""

import json
from collections.abc import Iterable, Mapping

import htpy as h
from markupsafe import Markup, escape

from pgm_blocks import controls as c
from pgm_blocks.frames import Stepper
from pgm_blocks.text import Rich, plain
from pgm_lessons.limits import LIMITS
from pgm_lessons.settings import query_text
from pgm_ui.render.icons import icon
from pgm_ui.render.inline import inline

_DEAD = Markup(' aria-disabled="true"')  # a button that is `disabled` would lose the focus


def select(menu: c.Select) -> h.Element:
    if menu.look == "menu":
        prompt = _prompt("Choose…") if menu.value is None else None
        box = h.select(disabled=not menu.options)[prompt, _options(menu.options, menu.value)]
        return _labelled(menu.key, menu.label, "menu", box)
    if menu.look == "radio":
        items = [
            h.label[h.input(type="radio", name=menu.key, value=x, checked=x == menu.value), text]
            for x, text in menu.options.items()
        ]
        return h.fieldset(".radio", data_key=menu.key)[h.legend[inline(menu.label)], items]
    buttons = [_sender(x, text, x == menu.value) for x, text in menu.options.items()]
    return _group(menu.key, menu.label, menu.look, buttons)


def multi_select(menu: c.MultiSelect) -> h.Element:
    if menu.look == "pills":
        pills = [
            _sender(["remove" if x in menu.values else "add", x], text, x in menu.values)
            for x, text in menu.options.items()
        ]
        return _group(menu.key, menu.label, "pills", pills)
    label, prompt = plain(menu.label), "" if menu.values else menu.placeholder
    others = _options({x: text for x, text in menu.options.items() if x not in menu.values})
    if menu.look == "typed":
        hints = f"options-{menu.key}"
        box = _input(menu.key, "", aria_label=label, placeholder=prompt, list=hints, data_add=True)
        adder: h.Node = [box, h.datalist(id=hints)[others]]
    else:
        adder = h.select(aria_label=label, data_add=True)[_prompt(prompt), others]
    chips = [
        _sender(["remove", x], [menu.options.get(x, x), icon("close")], title="Remove")
        for x in menu.values
    ]
    caption = h.span(".label")[inline(menu.label)]
    return h.div(".control.many", data_key=menu.key)[caption, h.div(".box")[chips, adder]]


def toggle(switch: c.Toggle) -> h.Element:
    box = h.input(type="checkbox", role="switch", name=switch.key, checked=switch.value)
    return h.label(".toggle", data_key=switch.key)[box, inline(switch.label)]


def field(box: c.Field, in_form: bool = False) -> h.Element:
    extras = {"placeholder": box.placeholder or None, "data_enter": box.enter or None}
    if box.lines > 1:
        entry: h.Node = h.textarea(name=box.key, rows=box.lines, **extras)[f"\n{box.value}"]
    else:
        entry = _input(box.key, box.value, **extras)
    return _labelled(None if in_form else box.key, box.label, f"field {box.look}", entry)


def whole_number(box: c.WholeNumber) -> h.Element:
    if box.look == "slider":
        slider = h.input(type="range", name=box.key, min=box.low, max=box.high, value=box.value)
        return _labelled(box.key, box.label, "slider", slider)
    entry = _input(box.key, str(box.value), inputmode="numeric", aria_label=plain(box.label))
    signs = ("back", "next") if box.look == "pager" else ("minus", "add")
    less, more = (
        _sender(by, icon(sign), dead=box.value == end, aria_label=name, data_repeats=True)
        for by, sign, name, end in zip(
            (-1, 1), signs, ("Less", "More"), (box.low, box.high), strict=True
        )
    )
    if box.look == "pager":
        look, inner = "pager", h.div(".box")[less, entry, f"of {box.high:,}", more]
    else:
        look, inner = "number", h.div(".box")[entry, less, more]
    caption = h.span(".label")[inline(box.label)]
    return h.div(class_=["control", look], data_key=box.key)[caption, inner]


def button(press: c.Button) -> h.Element:
    inner = _sender(
        None,
        _face(press.icon, press.label),
        class_=["button", {"primary": press.primary}],
        dead=press.on_click is None,
        data_repeats=press.repeats,
    )
    return h.span(".press", data_key=press.key)[inner]


def dialog(opener: c.Dialog) -> h.Element:
    inner = _sender(
        None, _face(opener.icon, opener.label), class_="button", title=plain(opener.label)
    )
    return h.span(".press", data_key=opener.key)[inner]


def upload(chooser: c.Upload) -> h.Element:
    box = h.input(type="file", multiple=chooser.multiple, data_most=LIMITS.file_bytes)
    face = h.label(".button", title=chooser.hint or None)[_face("upload", chooser.label), box]
    return h.span(".press", data_key=chooser.key)[face]


def form(fields: c.Form) -> h.Element:
    submit = h.button(".button")[_face(fields.icon, fields.label)]
    return h.form(data_key=fields.key)[[field(f, in_form=True) for f in fields.fields], submit]


def grid(table: c.Grid) -> h.Element:
    first = table.editable.start

    def cell(row: int, column: int, text: str) -> Markup:
        if column not in table.editable:
            return Markup("<th>%s</th>" if column < first else "<td>%s</td>") % text
        where = ", ".join([*table.rows[row][:first], table.heads[column]])
        wrong = "true" if (row, column - first) in table.wrong else "false"
        return Markup(
            '<td><input name="%s %d %d" data-row="%d" data-column="%d" value="%s" aria-label="%s" '
            'aria-invalid="%s" autocomplete="off"></td>'
        ) % (table.key, row, column - first, row, column - first, text, where, wrong)

    heads = [h.th(class_={"state": k < first})[head] for k, head in enumerate(table.heads)]
    rows = [h.tr[[cell(r, k, x) for k, x in enumerate(row)]] for r, row in enumerate(table.rows)]
    inner = h.table[h.thead[h.tr[heads]], h.tbody[rows]]
    return h.div(".grid", data_key=table.key)[h.div(".scroll")[inner]]


def link(target: c.Link) -> h.Element:
    path, query = "./" if target.route == "home" else target.route, query_text(target.params)
    address = f"{path}?{query}" if query else path
    return h.a(".link", href=address)[_face("forward", target.label)]


def popover(opener: c.Popover, inside: Iterable[h.Node]) -> h.Element:
    summary = h.summary(".button")[_face(opener.icon, opener.label)]
    return h.details(".popover", name="popover")[summary, h.div(".stack")[inside]]


def stepper(at: Stepper) -> h.Element:
    """Only the player acts on it."""
    step, last, label = at.step, at.steps.last, at.steps.label(at.step)
    slider = h.input(
        type="range", max=last, value=step, data_go=True, aria_label="Step", aria_valuetext=label
    )
    return h.div(".stepper", data_stops=" ".join(map(str, at.steps.stops)) or None)[
        _step_buttons(step == 0, step == last),
        h.label(".slider", hidden=not last)[h.output(aria_live="off")[label], slider],
    ]


def _step_buttons(is_first: bool, is_last: bool) -> Markup:
    off = {"first": is_first, "back": is_first, "next": is_last, "last": is_last}
    template = Markup('<button class="button %s" data-go="%s"%s>%s<span>%s</span></button>')
    return Markup().join(
        template
        % ("primary" if go == "next" else "", go, _DEAD if dead else "", icon(go), go.title())
        for go, dead in (*off.items(), ("play", is_first and is_last), ("pause", False))
    )


def _labelled(key: str | None, label: Rich, look: str, inner: h.Node) -> h.Element:
    return h.label(class_=f"control {look}", data_key=key)[h.span(".label")[inline(label)], inner]


def _group(key: str, label: Rich, look: str, buttons: h.Node) -> h.Element:
    return h.div(class_=look, role="group", aria_label=plain(label), data_key=key)[buttons]


def _sender(
    value: object,
    face: h.Node,
    pressed: bool | None = None,
    dead: bool = False,
    **extras: h.Attribute,
) -> h.Element:
    """A button that sends this value."""
    state = None if pressed is None else json.dumps(pressed)
    extras["aria_disabled"] = "true" if dead else None
    return h.button(type="button", data_send=json.dumps(value), aria_pressed=state, **extras)[face]


def _face(name: str, label: Rich) -> h.Node:
    return [icon(name), h.span[inline(label)]]


def _input(name: str, value: str, **extras: h.Attribute) -> h.VoidElement:
    return h.input(name=name, value=value, autocomplete="off", **extras)


def _prompt(text: str) -> h.Element:
    return h.option(value="", selected=True, hidden=True)[text]


def _options(options: Mapping[str, str], chosen: str | None = None) -> Markup:
    """A large model has thousands, so this is a plain template."""
    tags = (
        f'<option value="{escape(x)}"{" selected" if x == chosen else ""}>{escape(text)}</option>'
        for x, text in options.items()
    )
    return Markup("".join(tags))
