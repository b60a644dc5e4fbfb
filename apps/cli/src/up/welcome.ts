import { isIPv6 } from 'node:net';
import type { Config } from '@restat/runtime';
import { DEMO_NICKNAMES } from '@restat/simulator/demo-nicknames';
import { logPath } from './log-file.ts';

export function welcome(config: Config, up: { folder: string; tokenIsOurs: boolean }): string {
  const host = ['0.0.0.0', '::'].includes(config.HOST) ? 'localhost' : config.HOST;
  const address = `http://${isIPv6(host) ? `[${host}]` : host}:${config.PORT}`;
  const demo = [
    'This is the demo, with invented players. Set ER_API_KEY for real data.',
    `  Try      ${DEMO_NICKNAMES.join(', ')}`,
  ];
  return [
    '',
    `Restat is running at ${address}`,
    ...(config.source === 'demo' ? demo : []),
    `  Console  ${address}/admin`,
    `  Token    ${up.tokenIsOurs ? config.ADMIN_TOKEN : 'your ADMIN_TOKEN'}`,
    `  Data     ${up.folder}`,
    `  Logs     ${logPath(up.folder)}`,
    'Ctrl-C stops it.',
  ].join('\n');
}
