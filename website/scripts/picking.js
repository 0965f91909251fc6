// The two ways in which a file reaches a page.

/** @param {HTMLInputElement} picker @param {(files: File[]) => void} take */
export function onPick(picker, take) {
  picker.onchange = () => {
    const files = [...(picker.files ?? [])];
    picker.value = ""; // so that the same file can be chosen again, once it is mended
    if (files.length) take(files);
  };
  picker.onchange(new Event("change")); // one may have been chosen before this script came
}

/** @param {(files: File[], onto: Element) => void} take */
export function onDrop(take) {
  /** @param {(event: DragEvent) => void} handle @returns {(event: DragEvent) => void} */
  const ofFiles = (handle) => (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation(); // or an editor would paste the file's text
    document.body.classList.toggle("dropping", event.type === "dragover");
    handle(event);
  };
  for (const type of /** @type {const} */ (["dragover", "dragleave"]))
    addEventListener(
      type,
      ofFiles(() => {}),
      true,
    );
  const drop = ofFiles(({ dataTransfer, target }) =>
    take([...(dataTransfer?.files ?? [])], /** @type {Element} */ (target)),
  );
  addEventListener("drop", drop, true);
}

/** A copy, since the file may change on disk. @param {File} file @param {number} megabytes */
export async function copyOf(file, megabytes) {
  if (file.size > megabytes * 1e6)
    throw new Error(
      `${file.name} is larger than the ${megabytes} MB that this site takes. Save a copy with fewer rows.`,
    );
  const content = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} could not be read. If it is a folder, choose a file inside it.`);
  });
  return new Blob([content]);
}
