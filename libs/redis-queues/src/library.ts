import { createHash } from 'node:crypto';
import type { Redis } from 'ioredis';
import { defineScript, isReplyError, type Script, splitShebang } from './script.ts';

/** In an include, what follows this line runs at the start of every call; the rest only defines. */
const EACH_CALL = '\n-- Each call:\n';

/**
 * Defines scripts that share includes, as one library of Redis functions. Redis then builds the
 * includes once, where a plain script does so at every call, which is most of a small call's cost.
 * The library is named after its source, so that two versions can share a Redis during an upgrade.
 */
export function defineLibrary<Name extends string>(
  title: string,
  includes: readonly string[],
  sources: Record<Name, string>,
): Record<Name, Script> {
  const parts = includes.map((include) => include.split(EACH_CALL));
  const definitions = parts.map(([defined]) => defined).join('\n');
  const start = parts.map(([, started = '']) => started).join('\n');
  const entries = Object.entries<string>(sources);

  const hash = createHash('sha1').update(JSON.stringify([includes, entries]));
  const library = `${title}_${hash.digest('hex').slice(0, 12)}`;
  const functions = entries.map(([name, source]) => {
    const { shebang, body } = splitShebang(source);
    const flags = /flags=(\S+)/.exec(shebang)?.[1]?.split(',') ?? [];
    return `redis.register_function({
      function_name = '${library}_${name}',
      flags = { ${flags.map((flag) => `'${flag}'`).join(', ')} },
      callback = function(KEYS, ARGV)\n${start}\n${body}\nend,
    })`;
  });
  const lua = [`#!lua name=${library}`, definitions, ...functions].join('\n');

  async function load(redis: Redis): Promise<void> {
    try {
      await redis.function('LOAD', 'REPLACE', lua);
    } catch (error) {
      if (!isReplyError(error, 'OOM')) throw error;
    }
  }

  const scripts = entries.map(([name, source]): [string, Script] => {
    const functionName = `${library}_${name}`;
    const plain = defineScript(source, [definitions, start]);
    const run: Script['run'] = async (redis, keys, args) => {
      try {
        return await redis.fcall(functionName, keys.length, ...keys, ...args);
      } catch (error) {
        if (!isReplyError(error, 'ERR Function not found')) throw error;
        // A Redis that is out of memory takes no library, yet must let jobs end.
        await load(redis);
        return plain.run(redis, keys, args);
      }
    };
    return [name, { ...plain, run }];
  });
  return Object.fromEntries(scripts) as Record<Name, Script>;
}
