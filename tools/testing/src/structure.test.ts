import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { repositoryPath } from './repository.ts';

const MAX_LINES = 2500;

const libraries = readdirSync(repositoryPath('libs')).map((name) => {
  const root = repositoryPath(`libs/${name}/src`);
  const files = readdirSync(root, { recursive: true })
    .filter((path) => /\.(ts|lua)$/.test(path) && !/\.(test|fixture)\./.test(path))
    .map((path) => ({ path, text: readFileSync(join(root, path), 'utf8') }));
  return { name, files };
});

it.each(libraries.filter(({ name }) => !['redis-queues', 'contracts'].includes(name)))(
  '$name is small enough to read at a sitting',
  ({ files }) => {
    // Phrases are not code, and each new language brings six hundred lines of them.
    const code = files.filter(({ path }) => !path.startsWith('phrases/'));
    const lines = code.reduce((sum, { text }) => sum + text.split('\n').length - 1, 0);
    expect(lines).toBeLessThanOrEqual(MAX_LINES);
  },
);

it.each(libraries)('no two folders of $name import each other', ({ files }) => {
  const imports = files
    .filter(({ path }) => path !== 'index.ts')
    .flatMap(({ path, text }) =>
      [...text.matchAll(/from '(\.[^']*)'/g)].map(([, to]) => [
        dirname(path),
        dirname(join(dirname(path), to)),
      ]),
    )
    .filter(([from, to]) => from !== to);
  const mutual = imports.filter(([from, to]) => imports.some(([a, b]) => a === to && b === from));
  expect([...new Set(mutual.map((pair) => pair.join(' imports ')))]).toEqual([]);
});
