"use strict";

const { configs } = require("@eslint/js");

module.exports = [
  configs.recommended,
  {
    languageOptions: { globals: { console: "readonly", __dirname: "readonly" } },
    rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" },
  },
  { files: ["**/*.js"], languageOptions: { sourceType: "commonjs" } },
];
