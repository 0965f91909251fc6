// Bundle the site's scripts into a folder, with the licences of the libraries that they take in.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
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
const notices = [...libraries].sort().map((library) => {
  const { name, version, license, homepage = "" } = JSON.parse(readFileSync(`${library}/package.json`, "utf8"));
  const files = readdirSync(library).filter((file) => /^licen[cs]e/i.test(file));
  const texts = files.map((file) => readFileSync(`${library}/${file}`, "utf8"));
  return [`${name} ${version} (${license}) ${homepage}`, ...texts].join("\n\n");
});
notices.push("The licences of numpy and the other Python libraries are with them, in libraries-*.zip.");
writeFileSync(`${folder}/licences.txt`, notices.join("\n\n--------\n\n"));
