import { existsSync, readFileSync } from 'node:fs';
import { describeError, FatalError } from '@restat/runtime';
import { parse } from 'dotenv';
import { intendedSetting, isSetting } from './setting-names.ts';

/** A `#` in an unquoted value with no space before it: dotenv cuts there, and compose does not. */
const CUT_VALUE = /^[^=:]+[=:](\s*[^\s'"`#]([^#]*[^\s#])?)?#/;

/**
 * dotenv skips what it cannot read, which would leave a default in force without a word. So this
 * refuses a line that would not do what it seems to. No message quotes a value.
 */
export function readEnvFile(file: string, warn: (message: string) => void): NodeJS.ProcessEnv {
  if (!existsSync(file)) return {};
  const text = readText(file);
  const settings = parse(text);
  const continuations = Object.values(settings).flatMap((value) => value.split('\n').slice(1));
  const faults = text.split(/\r\n?|\n/).flatMap((line, index) => {
    const closing = line.replace(/['"`]\s*(#.*)?$/, '');
    if (/^\s*(#|$)/.test(line) || [line, closing].some((end) => continuations.includes(end)))
      return [];
    const fault = lineFault(line, settings);
    return fault ? [`line ${index + 1}: ${fault}`] : [];
  });
  if (faults.length > 0) throw new FatalError([`Bad settings in ${file}:`, ...faults].join('\n  '));
  for (const name of Object.keys(settings))
    if (!isSetting(name)) warn(`${name} in ${file} is not a setting of Restat's.`);
  return settings;
}

function lineFault(line: string, settings: NodeJS.ProcessEnv): string | undefined {
  const [name, value] = Object.entries(parse(line))[0] ?? [];
  if (!name) return 'Write NAME=value, or begin the line with # to make it a comment.';
  const intended = intendedSetting(name);
  // If the right name is set too, the similar one belongs to another program.
  if (intended && !settings[intended]) return `${name} is not a setting. Write ${intended}.`;
  if (!isSetting(name)) return undefined;
  if (CUT_VALUE.test(line))
    return `A # would cut ${name} short. Put the value in quotes, or a space before a comment.`;
  if (value && !settings[name]) return `${name} is emptied by a later line. Delete that one.`;
}

function readText(file: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file));
  } catch (error) {
    throw new FatalError(`Cannot read ${file} as UTF-8 text: ${describeError(error)}`);
  }
}
