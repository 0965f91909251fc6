import subprocess
import sys

PROGRAM = """
import _thread, sys, threading
sys.modules.update(dict.fromkeys(["scipy", "matplotlib", "pandas", "ipywidgets", "anywidget", "IPython"]))
threading.Thread.start = _thread.start_new_thread = None
from labutils import *

cars = load_csv(data_path("cars"), "horsepower", "mpg")
penguins = load_data("penguins")
fit_linear(polynomial_features(cars.X, 9), cars.y), fit_logistic(penguins.X, penguins.y)
cross_validate(cars.X, cars.y, [1, 2], [0, 1]), lasso_path(penguins.X, penguins.y, [1], "classification")
assert check("linear_cost", compute_cost_linear_reg).passed
assert descent_example(compute_gradient_linear_reg, alpha=1).verdict == "converges"
for example in (overfit_example(kind="classification"), penalty_example(), variance_example(),
                network_example(kind="regression", hidden=(2,)), path_example("penguins")):
    assert "playSaved" in example.html()
"""


def test_the_core_needs_no_heavy_library_and_no_thread():
    result = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


def test_the_maths_loads_no_plotting_or_tables():
    code = (
        "import sys; from labutils import bias_variance, forward_selection, lasso_path, learning_curve; "
        "sys.exit('matplotlib' in sys.modules or 'pandas' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
