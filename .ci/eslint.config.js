import js from "@eslint/js";

export default [
  { ignores: ["build/", "dist/", ".venv/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // TypeScript finds unknown names, and it knows those of the browser.
      "no-undef": "off",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "A user's text must stay text, so build elements and set their textContent.",
        })),
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector: "ImportDeclaration[source.value!=/\\.js$/][source.value=/^\\./]",
          message: "A browser needs the whole file name, with its .js.",
        },
      ],
    },
  },
];
