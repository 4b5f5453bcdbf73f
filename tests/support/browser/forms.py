"""Filling in a form with each of its options in turn, only through what a person can see."""

from collections import defaultdict

CONTROLS = "input:not([type=hidden]):not([readonly]), select, textarea"
DESCRIBE = """controls => controls.map((control, index) => ({
    index, type: control.type, name: control.name || control.id || `${control.type} ${index}`,
    options: control.options?.length, disabled: control.disabled,
}))"""
SAMPLES = {"date": "2030-01-02", "time": "10:00", "number": "3", "password": "a long secret"}
MOST_IDLE_ROUNDS = 3


def every_filling(open_form, texts=None):
    """Yields the form, freshly opened and filled in, until each option has been chosen and each field has been seen.

    `texts` maps a field's name to its text, or to a function that makes one. It fails if anything stays out of sight.
    """
    used, idle, kept = set(), 0, defaultdict(int)
    while True:
        form, before, wanted = open_form(), len(used), set()
        while (closed := form.locator("details:not([open]) > summary:visible")).count():
            closed.first.click()
        for name, group in _groups(form).items():
            control, count = form.locator(CONTROLS).nth(group[0]["index"]), _count_options(group)
            wanted |= {(name, option) for option in range(count)}
            if control.is_visible():
                unused = [option for option in range(count) if (name, option) not in used]
                # A choice is kept while it leads to something new, since it may be what shows another field.
                kept[name] = unused[0] if unused else (kept[name] + bool(idle)) % count
                _choose(form, group, kept[name], (texts or {}).get(name))
                used.add((name, kept[name]))
        idle = 0 if len(used) > before else idle + 1
        assert idle <= MOST_IDLE_ROUNDS, f"Never visible on {form.page.url}: {sorted(wanted - used)}"
        yield form
        if wanted <= used:
            return


def _groups(form):
    groups = defaultdict(list)
    for control in form.locator(CONTROLS).evaluate_all(DESCRIBE):
        if not control["disabled"]:
            key = control["name"]
            groups[key if control["type"] == "radio" or key not in groups else f"{key} {control['index']}"].append(
                control
            )
    return groups


def _count_options(group):
    return {"radio": len(group), "checkbox": 2, "select-one": group[0]["options"]}.get(group[0]["type"], 1)


def _choose(form, group, option, text):
    kind = group[0]["type"]
    control = form.locator(CONTROLS).nth(group[option if kind == "radio" else 0]["index"])
    if kind == "select-one":
        control.select_option(index=option)
    elif kind == "radio":
        control.locator("xpath=ancestor::label").click()
        assert control.is_checked()
    elif kind == "checkbox":
        control.set_checked(option == 0)
    elif kind != "file":
        text = text() if callable(text) else text
        control.fill(text if text is not None else control.input_value() or SAMPLES.get(kind, ""))
