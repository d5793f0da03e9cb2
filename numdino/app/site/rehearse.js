// Calls a function of rehearse.py in the very Pyodide that the site will ship, with this folder as its /work.
// Arguments: the author's folder, the function's name, its arguments as JSON, and the packages to load first.
const fs = require("node:fs");
const { loadPyodide } = require("./npm/pyodide.js");

async function main(own, name, args, ...packages) {
  const shipped = `${__dirname}/python/`;
  const pyodide = await loadPyodide({ lockFileURL: `${shipped}pyodide-lock.json`, packageBaseUrl: shipped, packages });
  for (const [place, root] of Object.entries({ "/work": __dirname, "/own": own })) {
    pyodide.FS.mkdir(place);
    pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root }, place);
  }
  pyodide.runPython("import sys; sys.path.append('/work')");
  fs.writeFileSync(`${__dirname}/result.json`, pyodide.pyimport("rehearse").call_with_json(name, args));
}

main(...process.argv.slice(2)).then(
  () => process.exit(0),
  (error) => {
    console.error(error.message);
    process.exit(1);
  },
);
