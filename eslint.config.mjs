import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

/** A library's tag is its floor, and it imports only from floors below. docs/architecture.md shows them. */
const FLOORS = [
  'db',
  'work',
  'records',
  'figures',
  'renewals',
  'feature',
  'erasure',
  'backup',
  'features',
];
const GROUND = ['pure', 'generic', 'server'];

/** For each tag in a project's package.json, the tags that it may import. */
const LAYERS = {
  pure: ['pure'],
  generic: ['generic'],
  server: GROUND,
  ...Object.fromEntries(FLOORS.map((floor, at) => [floor, [...GROUND, ...FLOORS.slice(0, at)]])),
  app: [...GROUND, ...FLOORS],
  'browser-app': ['pure'],
  tool: [...GROUND, ...FLOORS, 'tool', 'app'],
};

function boundaries(allow) {
  const depConstraints = Object.entries(LAYERS).map(([sourceTag, onlyDependOnLibsWithTags]) => ({
    sourceTag,
    onlyDependOnLibsWithTags,
  }));
  return { '@nx/enforce-module-boundaries': ['error', { allow, depConstraints }] };
}

export default defineConfig(
  { ignores: ['**/dist', '.dev', '.nx'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    plugins: { '@nx': nx },
    rules: {
      ...boundaries([]),
      '@typescript-eslint/no-unused-vars': [
        'error',
        { argsIgnorePattern: '^_', ignoreRestSiblings: true },
      ],
    },
  },
  {
    files: ['**/*.mjs'],
    languageOptions: { globals: { console: 'readonly', process: 'readonly', URL: 'readonly' } },
  },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: ['**/*.test.{ts,tsx}'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/explicit-module-boundary-types': 'error',
    },
  },
  {
    files: ['apps/cli/**'],
    rules: boundaries(['@restat/simulator/demo-nicknames', '../../../package.json']),
  },
  // The one file that imports apps: it starts them in one process.
  { files: ['apps/cli/src/all-roles.ts'], rules: { '@nx/enforce-module-boundaries': 'off' } },
  {
    files: ['**/*.{test,fixture}.{ts,tsx}'],
    rules: {
      ...boundaries(['@restat/testing', '@restat/simulator', '@restat/simulator/*']),
      '@typescript-eslint/no-explicit-any': 'off',
    },
  },
);
