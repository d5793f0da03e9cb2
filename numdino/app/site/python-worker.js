// Starts Python while the page still loads Voici, and then becomes the worker of JupyterLite's kernel.
// Its names stay inside the function, as that kernel would call a global `start`.
(() => {
  let loading;
  const ENTER_OWN_FILES = `
import os, sys, sysconfig
os.chdir(sysconfig.get_path("purelib") + "/own-files")
sys.path[:] = [*filter(None, sys.path), os.getcwd()]`;

  function start({ interpreter, python, files, packages, env, device, progress }) {
    // Pyodide avoids a crash of iPadOS 18 if `navigator` shows an iPad. An iPad calls itself a Macintosh, and a
    // worker is not told of its touch screen. test_pyodide_knows_an_ipad
    for (const [name, value] of Object.entries(device)) Object.defineProperty(navigator, name, { value });
    // The page gets this lock when the worker has ended, which tells that apart from a long piece of work.
    const lock = `numdino python ${Math.random()}`;
    navigator.locks?.request(lock, () => new Promise(() => progress.postMessage({ lock }))).catch(() => {});

    // All of the large files are asked for at once, and counted as they come. Pyodide takes them from here.
    const fetchAnew = fetch.bind(self);
    const count = () =>
      new TransformStream({
        transform(chunk, output) {
          progress.postMessage({ bytes: chunk.length });
          output.enqueue(chunk);
        },
      });
    const counted = (response) => new Response(response.body.pipeThrough(count()), response);
    const early = new Map(files.map((url) => [url, fetchAnew(url).then(counted)]));
    self.fetch = (url, options) => {
      const response = early.get(String(url)) ?? fetchAnew(url, options);
      early.delete(String(url));
      return response;
    };

    importScripts(`${interpreter}pyodide.js`);
    // A null in a page's message must be None, as it is in any other kernel. test_the_teacher_pools_prints
    const options = { indexURL: interpreter, packageBaseUrl: python, packages, env, convertNullToNone: true };
    const urls = { lockFileURL: `${python}pyodide-lock.json`, stdLibURL: `${python}python_stdlib.zip` };
    loading = self.loadPyodide({ ...options, ...urls }).then((pyodide) => {
      progress.postMessage({ step: true });
      // Pyodide only logs a package that did not come, and the page would open without its charts.
      if (!packages.every((name) => Object.keys(pyodide.loadedPackages).some((loaded) => isSame(loaded, name)))) {
        throw new Error("A Python package could not be loaded.");
      }
      // The collector would look through the new modules again and again, and find nothing.
      pyodide.runPython("import gc; gc.disable(); import pyodide_kernel");
      progress.postMessage({ step: true });
      pyodide.runPython("import anywidget; gc.freeze(); gc.enable()");
      if (packages.includes("own-files")) pyodide.runPython(ENTER_OWN_FILES, { globals: pyodide.toPy({}) });
      progress.postMessage({ step: true });
      return pyodide;
    });
    Promise.all([loading, ...early.values()]).catch(() => progress.postMessage({ failed: true }));
    self.loadPyodide = () => loading;
  }

  const canonical = (name) => name.toLowerCase().replace(/[-_.]+/g, "-");
  const isSame = (one, other) => canonical(one) === canonical(other);

  // The first message starts Python, and the second names the kernel's script, which answers all later ones.
  self.onmessage = ({ data }) => {
    if (!loading) return start(data);
    self.onmessage = null;
    importScripts(data);
  };
})();
