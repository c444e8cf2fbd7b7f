import js from "@eslint/js";
import globals from "globals";

const rules = { eqeqeq: "error", "no-var": "error", "prefer-const": "error", semi: "error" };

export default [
  { ignores: ["build*/"] },
  js.configs.recommended,
  { rules },
  { files: ["web/*.js"], languageOptions: { globals: { ...globals.browser, ghostPlayer: "readonly" } } },
  // The linker joins these into one scope, so it is the type check that finds an undefined name.
  {
    files: ["host/platform/web/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
  // Some of the tests' functions run in the page.
  { files: ["tests/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["cmake/*.js"], languageOptions: { globals: globals.node } },
  { files: ["tests/dap/*.js"], languageOptions: { sourceType: "commonjs" } },
];
