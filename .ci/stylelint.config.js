// A browser that lacks one of these shows the same page, a little less polished.
const POLISH = [
  "properties.-webkit-tap-highlight-color",
  "properties.-webkit-touch-callout",
  "properties.resize",
  "properties.text-size-adjust",
  "properties.text-wrap",
  "selectors.-webkit-inner-spin-button",
];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [true, { allow: { features: POLISH, partialImplementation: true } }],
    // The plugin overlooks these two, which need Safari 17.
    "function-disallowed-list": ["light-dark"],
    "max-nesting-depth": [0, { ignore: ["blockless-at-rules"], ignoreAtRules: ["media", "container", "keyframes"] }],
  },
};
