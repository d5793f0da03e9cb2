// Runs rehearse.py in the very Pyodide that the site will ship, with this folder as its /work.
const { loadPyodide } = require("./pyodide/pyodide.js");

loadPyodide()
  .then((pyodide) => {
    pyodide.FS.mkdir("/work");
    pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root: __dirname }, "/work");
    return pyodide.runPythonAsync(pyodide.FS.readFile("/work/rehearse.py", { encoding: "utf8" }) + "\nmain()");
  })
  .then(
    () => process.exit(0),
    (error) => {
      console.error(error.message);
      process.exit(1);
    },
  );
