import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A path in the checkout, whether this code runs from its source or from a tool's bundle. */
export function repositoryPath(...segments: string[]): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, 'nx.json'))) {
    if (folder === dirname(folder)) throw new Error('Not inside the checkout');
    folder = dirname(folder);
  }
  return join(folder, ...segments);
}
