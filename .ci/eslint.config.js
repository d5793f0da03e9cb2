import js from "@eslint/js";
import bcd from "@mdn/browser-compat-data/forLegacyNode";
import browserslist from "browserslist";
import compat from "eslint-plugin-compat";
import esX from "eslint-plugin-es-x";
import globals from "globals";

// eslint-plugin-compat overlooks static members, such as AbortSignal.any.
const targets = browserslist().map((target) => target.replace("ios_saf", "safari_ios").split(" "));
const isTooNew = ({ support }) =>
  targets.some(([browser, version]) => ![support[browser]].flat().some((entry) => parseFloat(String(entry.version_added).replace("≤", "")) <= parseFloat(version)));
const tooNew = Object.entries(bcd.api).flatMap(([object, members]) =>
  Object.keys(members)
    .filter((member) => member.endsWith("_static") && isTooNew(members[member].__compat))
    .map((member) => ({ object, property: member.replace("_static", ""), message: "It is too new for .browserslistrc." })),
);

export default [
  js.configs.recommended,
  compat.configs["flat/recommended"],
  // Safari 16.0 has the language of 2022, less these two.
  esX.configs["flat/restrict-to-es2022"],
  {
    languageOptions: { globals: globals.browser },
    settings: { lintAllEsApis: true, "es-x": { aggressive: true } },
    rules: {
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      "no-restricted-properties": ["error", ...tooNew],
    },
  },
  // These two also run in browsers below the minimum, and look for what is missing.
  {
    files: ["**/old-browser.js", "**/words.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
    rules: {
      "compat/compat": "off",
      "es-x/no-regexp-lookbehind-assertions": "off",
      "no-restricted-properties": "off",
      "no-unused-vars": ["error", { caughtErrors: "none" }],
    },
  },
  { files: ["**/*-worker.js"], languageOptions: { globals: globals.worker } },
  { files: ["**/rehearse.js"], languageOptions: { globals: globals.node } },
];
