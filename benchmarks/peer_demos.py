"""The same demo built the usual ways. They use our solvers, so only the route to the screen differs."""

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
from IPython.display import display

import labutils as lab
from labutils.widgets.overfit.fits import LAMBDAS, TOP_DEGREE, FitTable


class Demo:
    """Every fit is made beforehand, and a move only changes the data of existing artists."""

    def __init__(self, kind):
        name, self.linear = ("wave", True) if kind == "regression" else ("bend", False)
        self.data = lab.make_data(name)
        self.fits = FitTable(self.data, lab.make_validation_data(name), kind)
        self.errors = np.log10(self.fits.landscape(LAMBDAS))
        self.x = np.linspace(0, 1, 200) if self.linear else np.linspace(-1, 1, 60)
        probes = self.x if self.linear else np.dstack(np.meshgrid(self.x, self.x)).reshape(-1, 2)
        self.columns = self.fits.grid.basis.transform(probes)
        self.degree = ipywidgets.SelectionSlider(options=range(1, TOP_DEGREE[kind] + 1), value=6)
        self.lambda_ = ipywidgets.SelectionSlider(options=LAMBDAS, layout={"width": "500px"})

    def build(self):
        self.figure, (self.main, errors, weights) = plt.subplots(1, 3, figsize=(9, 3.5))
        X, y = self.data.X, self.data.y
        self.main.scatter(X[:, 0], y if self.linear else X[:, 1], c=None if self.linear else y)
        self.main.autoscale(False)
        errors.set(xlim=(0, 50), ylim=(-2, 2))
        weights.set(xlim=(0, self.columns.shape[1]), ylim=(-9, 9))
        self.curve, self.error, self.weights = (ax.plot([], [])[0] for ax in (self.main, errors, weights))
        self.regions = None

    def update(self, degree, lambda_):
        model = self.fits.at(degree, lambda_).model
        z = self.columns[:, : len(model.w)] @ model.w + model.b
        if self.linear:
            self.curve.set_data(self.x, z)
        else:
            if self.regions:
                self.regions.remove()
            self.regions = self.main.contourf(self.x, self.x, z.reshape(60, 60), [-1e99, 0, 1e99], alpha=0.2)
        self.error.set_data(np.arange(len(LAMBDAS)), self.errors[degree - 1])
        self.weights.set_data(np.arange(len(model.w)), np.arcsinh(model.w))


def ipympl_demo(kind):
    demo = Demo(kind)
    with plt.ioff():
        demo.build()
    canvas = demo.figure.canvas
    canvas.header_visible = canvas.footer_visible = canvas.toolbar_visible = False

    def redraw(_=None):
        demo.update(demo.degree.value, demo.lambda_.value)
        canvas.draw_idle()

    for slider in (demo.degree, demo.lambda_):
        slider.observe(redraw, "value")
    redraw()
    display(ipywidgets.VBox([demo.degree, demo.lambda_, canvas]))


def interact_demo(kind):
    demo = Demo(kind)

    @ipywidgets.interact(degree=demo.degree, lambda_=demo.lambda_)
    def redraw(degree, lambda_):
        demo.build()
        demo.update(degree, lambda_)
        plt.show()
