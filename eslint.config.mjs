import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2017 }, // what Safari 12 runs
    rules: {
      "no-undef": "off", // tsc knows the browser's names
      "no-unused-vars": ["error", { caughtErrors: "none" }], // ES2017 has no catch without a name
      "no-var": "error",
      "prefer-const": "error",
      eqeqeq: "error",
    },
  },
];
