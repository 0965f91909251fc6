"""No work is lost to a menu, a button or a new run of the cell."""

import pytest
from IPython.core.interactiveshell import InteractiveShell

import labutils as lab
from labutils.display.hook import set_display
from labutils.widgets.editable import WIPED
from tests.widgets.overfit.use import OWN, STARTS, control, rows, shown, use_at_random


@pytest.fixture
def run(request):
    """Runs a cell, always the same one, and returns its `ofit`."""
    shell = InteractiveShell.instance()
    shell.user_ns.update(OWN, lab=lab)
    set_display(lambda example: None)

    def run(source):
        shell.run_cell(source, cell_id=request.node.nodeid).raise_error()
        return shell.user_ns["ofit"]

    yield run
    set_display(None)
    InteractiveShell.clear_instance()


def call(seed):
    return f"lab.overfit_example(True, degree=2, panels=[], {STARTS[seed % len(STARTS)]})"


@pytest.mark.parametrize("seed", range(8))
def test_arrowing_through_a_menu_and_back_loses_nothing(seed):
    example = eval(call(seed), {"lab": lab, **OWN})
    for rounds in (0, 6):
        use_at_random(example, seed, rounds)
        example.add_point([0.5] * example.X.shape[1], 1)
        for menu in [each for each in example.scene.controls if each.type == "menu"]:
            before = shown(example)
            for value, _ in menu.options:
                example.act(menu.name, value)
            assert menu.value in dict(control(example, menu.name).options)
            example.act(menu.name, menu.value)
            assert shown(example) == before, menu.name


@pytest.mark.parametrize("seed", range(8))
def test_one_undo_takes_back_any_change_to_the_data(seed):
    example = eval(call(seed), {"lab": lab, **OWN})
    use_at_random(example, seed, 6)
    example.act("delete", {"id": 0})
    before = example.code(), shown(example)
    for action in [("reset",), ("resample",), ("spacing", "random"), ("m", 3), ("delete", {"id": 11})]:
        example.act(*action)
        example.act("undo")
        assert (example.code(), shown(example)) == before, action


@pytest.mark.parametrize("seed", range(8))
def test_a_new_run_shows_the_cells_code_with_the_work_one_undo_away(run, seed):
    cell = f"ofit = {call(seed)}" + ("\nofit.act('delete', {'id': 4}); ofit.pin()" if seed > 3 else "")
    ofit = run(cell)
    fresh = shown(ofit)
    assert not run(cell).notice
    use_at_random(ofit := run(cell), seed, 6)
    ofit.penalty = "l2"
    work = ofit.code(), shown(ofit)
    for _ in range(1 + seed % 3):
        ofit = run(cell)
        assert (shown(ofit), ofit.notice) == (fresh, WIPED)
    ofit.act("undo")
    assert (ofit.code(), shown(ofit), ofit.notice) == (*work, "")


def test_work_outlasts_a_cell_that_fails_or_turns_to_other_data(run):
    ofit = run("ofit = lab.overfit_example(data=(x, y))")
    ofit.add_point(0.5, 3)
    work = ofit.code(), rows(ofit)
    with pytest.raises(ValueError, match="degree"):
        run("ofit = lab.overfit_example(degree=99)")
    ofit = run("ofit = lab.overfit_example(data=held)")
    ofit.act("undo")
    assert (ofit.code(), rows(ofit)) == work


def test_pasting_the_copy_over_the_cell_wipes_nothing(run):
    ofit = run("ofit = lab.overfit_example(controls=['points'])")
    ofit.add_point(0.5, 3)
    before = rows(ofit)
    ofit = run(control(ofit, "code").value.replace("{degree}", "1"))
    assert (rows(ofit), ofit.notice) == (before, "")


def test_each_widget_of_a_cell_gets_its_own_work_back(run):
    cell = "ofit = [lab.overfit_example(), lab.penalty_example(), lab.overfit_example(controls=[])]"
    run(cell)[2].add_point(0.5, 3)
    first, _, last = run(cell)
    assert (control(first, "undo").enabled, control(last, "undo").enabled) == (False, True)


@pytest.mark.parametrize("name", [name for name in dir(lab) if name.endswith("_example")])
def test_a_replaced_widget_says_so_however_it_is_read(run, name):
    run("from sklearn.linear_model import Ridge; ofit = None")
    call = f"lab.{name}(Ridge(), 'alpha', [1])" if name == "estimator_example" else f"lab.{name}()"
    old = run(f"ofit = {call}")
    readable = [each for each in dir(old) if not each.startswith("_") and each not in vars(type(old))]
    assert run(call) is old
    assert {"lambda_", "value"} & set(readable)
    for use in [*(f"old.{each}" for each in readable), "old.figure()", "old.html()", "old.lambda_ = 1"]:
        with pytest.raises(RuntimeError, match="replaced when its cell ran again"):
            exec(use)
    assert "replaced" in repr(old)


def test_edits_pass_to_another_estimator_only_of_the_same_kind(run):
    def example(name):
        return run(f"from sklearn import svm; ofit = lab.estimator_example(svm.{name}(), 'C', [1])")

    example("SVR").add_point(0.5, 9)
    (other := example("NuSVR")).act("undo")
    assert other.y.max() == 9
    assert not control(example("SVC"), "undo").enabled
