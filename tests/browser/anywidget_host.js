// A front end that offers only anywidget's API, and like VS Code makes all of a cell's outputs anew when
// the metadata of one changes. Python is reached through `window.tellPython`, which returns its answers.

window.startHost = async (traits, pictureMetadata, extras) => {
  const listeners = [];
  const emit = (event, ...values) => {
    for (const [name, listener] of listeners) if (name === event) listener(...values);
  };
  let line = Promise.resolve();
  const model = {
    ...extras,
    get: (name) => traits[name],
    on: (name, listener) => listeners.push([name, listener]),
    send(message) {
      line = line.then(async () => {
        for (const [type, content] of await window.tellPython(message)) await HANDLERS[type](content);
      });
    },
  };
  const HANDLERS = {
    custom: (content) => emit("msg:custom", content),
    trait([name, value]) {
      traits[name] = value;
      emit(`change:${name}`);
    },
    async picture(metadata) {
      window.pictures += 1;
      if (JSON.stringify(metadata) !== JSON.stringify(pictureMetadata)) await makeOutputs();
      pictureMetadata = metadata;
    },
  };

  const source = URL.createObjectURL(new Blob([traits._esm], { type: "text/javascript" }));
  const widget = (await import(source)).default();
  let dispose;
  async function makeOutputs() {
    dispose?.();
    const el = document.createElement("div");
    dispose = await widget.render({ model, el });
    document.body.replaceChildren(el);
    window.renders += 1;
  }
  Object.assign(window, { renders: 0, pictures: 0 });
  await widget.initialize({ model });
  await makeOutputs();
};
