import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';
import { layersRule, pure } from './scripts/layers.mjs';

const vscode = { regex: '^vscode$', message: 'Only the workbench knows VS Code.' };
const sdk = {
  regex: '^@modelcontextprotocol/',
  message: 'Only the file that binds a transport imports the SDK.',
};
const node = { regex: '^node:', message: 'This code also runs in pages.' };
const unheardProperty = {
  selector: "ExpressionStatement > [callee.object.name='fc'][callee.property.name='assert']",
  message: 'fc.assert gives a promise. Await or return it, or the test cannot fail.',
};
const stringSubclass = {
  selector: ":matches(ClassDeclaration, ClassExpression)[superClass.name='String']",
  message: 'A subclass of String slows every string method in the process, for all extensions.',
};
const forbid = (files, ...patterns) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

export default defineConfig(
  { ignores: ['dist', '.toolchain', 'test-results', 'test/fixtures'] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: { ...globals.node } }, rules: { eqeqeq: 'error' } },
  {
    files: ['test/**'],
    languageOptions: { globals: { ...globals.mocha } },
    rules: { 'no-restricted-syntax': ['error', unheardProperty] },
  },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  {
    files: ['src/**/*.ts'],
    extends: [ts.configs.strictTypeChecked],
    plugins: { snipwell: { rules: { layers: layersRule } } },
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      'snipwell/layers': 'error',
      'no-restricted-syntax': ['error', stringSubclass],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] } },
  forbid(['src/**'], vscode, sdk),
  forbid(['src/extension.ts', 'src/workbench/**'], sdk),
  forbid(['src/mcp/transport/**'], vscode),
  forbid(['src/webview/**', ...pure.map((part) => `src/${part}{.ts,/**}`)], vscode, sdk, node),
);
