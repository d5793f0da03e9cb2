import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import esX from "eslint-plugin-es-x";
import globals from "globals";

export default [
  js.configs.recommended,
  compat.configs["flat/recommended"],
  // Safari 16.0 has the language of 2022, less these two.
  esX.configs["flat/restrict-to-es2022"],
  {
    languageOptions: { globals: globals.browser },
    settings: { lintAllEsApis: true, "es-x": { aggressive: true } },
    rules: { "es-x/no-class-static-block": "error", "es-x/no-regexp-lookbehind-assertions": "error" },
  },
  // These two are the bodies of functions in class.html.
  {
    files: ["**/class.js", "**/teacher.js"],
    languageOptions: { sourceType: "commonjs", globals: { post: "readonly" } },
  },
  // These two also run in browsers below the minimum, and look for what is missing.
  {
    files: ["**/old-browser.js", "**/words.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
    rules: { "no-unused-vars": ["error", { caughtErrors: "none" }], "compat/compat": "off", "es-x/no-regexp-lookbehind-assertions": "off" },
  },
  { files: ["**/rehearse.js"], languageOptions: { globals: globals.node } },
];
