// A scene's buttons, switches and menus. Elements are kept from scene to scene, so that the focus survives.
import { element, setAttributes } from "./dom.js";

export class Toolbar {
  /** @type {Map<string, HTMLElement>} */
  made = new Map();

  /** @param {Element} parent @param {Act} act */
  constructor(parent, act) {
    this.act = act;
    this.rows = [0, 1].map(() => element("div", parent, { class: "lab-tools" }));
  }

  /** @param {Control[]} controls */
  show(controls) {
    const before = this.made;
    this.made = new Map(controls.map((control) => [control.name, before.get(control.name) ?? this.make(control)]));
    for (const [name, box] of before) if (!this.made.has(name)) box.remove();
    for (const [k, control] of controls.entries()) {
      const [row, box] = [this.rows[control.row], /** @type {HTMLElement} */ (this.made.get(control.name))];
      const previous = controls[k - 1]?.row === control.row ? this.made.get(controls[k - 1].name) : null;
      if (box.previousElementSibling !== previous)
        row.insertBefore(box, previous ? previous.nextSibling : row.firstChild);
      this.update(box, control);
    }
  }

  /** @param {Control} control @returns {HTMLElement} */
  make({ name, type, label, help, row }) {
    if (["button", "toggle", "copy"].includes(type)) return element("button", this.rows[row], { title: help }, label);
    if (type === "switch") return element("span", this.rows[row], { role: "group", "aria-label": help }, label);
    const box = element("label", this.rows[row], {}, label);
    if (type === "menu") element("select", box, { name, "aria-label": label });
    else box.prepend(element("input", box, { name, type: "checkbox" }));
    return box;
  }

  /** @param {HTMLElement} box @param {Control} control */
  update(box, { name, type, value, options, enabled }) {
    const [select, checkbox] = [box.querySelector("select"), box.querySelector("input")];
    const list = select ?? box;
    if (options.length && list.dataset.options !== JSON.stringify(options)) {
      list.dataset.options = JSON.stringify(options);
      for (const old of [...list.children]) old.remove();
      for (const [, label] of options) element(select ? "option" : "button", list, {}, label);
    }
    if (select) {
      select.selectedIndex = options.findIndex(([option]) => option === value);
      select.onchange = () => this.act(name, options[select.selectedIndex][0]);
    } else if (checkbox) {
      checkbox.checked = Boolean(value);
      checkbox.onchange = () => this.act(name, checkbox.checked);
    } else if (type === "switch") {
      for (const [k, button] of box.querySelectorAll("button").entries()) {
        button.ariaPressed = String(options[k][0] === value);
        button.onclick = () => this.act(name, options[k][0]);
      }
    } else {
      // Not `disabled`, which would drop the focus.
      setAttributes(box, type === "toggle" ? { "aria-pressed": value } : { "aria-disabled": !enabled });
      box.onclick = () => enabled && this.act(name, !value);
    }
  }
}
