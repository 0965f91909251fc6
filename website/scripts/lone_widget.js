// The widget of a page that has no cells. It keeps the request that made it, for a new worker to repeat.
import { find } from "./page.js";
import { Unanswered } from "./python.js";
import { Widgets } from "./widgets.js";

export class LoneWidget extends Widgets {
  /** @param {import("./python.js").Python} python @param {Recipe} recipe which makes what the page came with */
  constructor(python, recipe) {
    super(find(".widgets"), "page", python);
    this.recipe = recipe;
    this.shown = this.showStored([find("script[data-frames]").textContent]);
    /** The last change of widget. One ends before the next begins, or the page and Python could differ. @type {Promise<unknown>} */
    this.turn = this.shown;
    python.onStart.add(() => this.revive());
  }

  /** Show another widget, unless the recipe is refused. @param {Recipe} recipe */
  remake(recipe) {
    return this.inTurn(async () => {
      const result = await this.follow(recipe);
      this.recipe = recipe;
      this.replace(result.scenes);
      return result;
    });
  }

  revive() {
    const again = async () => this.live || this.resume((await this.follow(this.recipe)).scenes);
    this.inTurn(again).catch((error) => {
      if (!(error instanceof Unanswered)) this.explain(`Python could not make this (${error}), which leaves out`);
    });
  }

  /** @param {Recipe} recipe */
  follow({ method, values, file }) {
    return this.python.ask(method, { place: this.place, ...values }, file);
  }

  /** @template Result @param {() => Promise<Result>} work */
  inTurn(work) {
    const done = this.turn.then(() => work().finally(this.hold()));
    this.turn = done.catch(() => {});
    return done;
  }
}
