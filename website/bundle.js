// Bundle the site's scripts into a folder, and print the folders of the libraries that they take in.
import { buildSync } from "esbuild";

const folder = process.argv[2];

/** @param {string} name @param {import("esbuild").Format} format @returns {string[]} the files that went in */
function bundle(name, format) {
  const { metafile } = buildSync({
    entryPoints: [`website/scripts/${name}`],
    outfile: `${folder}/${name}`,
    format,
    bundle: true,
    minify: true,
    metafile: true,
    external: ["node:*", "ws"], // what Pyodide imports only under Node
    logLevel: "error",
  });
  return Object.keys(metafile.inputs);
}

// The page's script is not a module, so that its sliders work from a disk too.
const inputs = [...bundle("site.js", "iife"), ...bundle("worker.js", "esm")];
const libraries = new Set(inputs.flatMap((path) => path.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
console.log([...libraries].join("\n"));
