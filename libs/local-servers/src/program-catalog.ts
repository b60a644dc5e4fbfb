/** How to find one piece of software, and how to get it when it is missing. */
export interface Software {
  title: string;
  /** Its folder among the fetched programs. */
  folder: string;
  debianPackages: string[];
  brewFormula: string;
  /** Where packages put it off the PATH. A `*` stands for a version; the newest comes first. */
  folders: string[];
  /** Other names of its program. */
  aliases?: string[];
  minimumMajor?: number;
}

const redis: Software = {
  title: 'Redis',
  folder: 'redis',
  debianPackages: ['redis-server', 'redis-tools'],
  brewFormula: 'redis',
  folders: [],
  aliases: ['valkey-server'],
  minimumMajor: 7,
};

const postgres: Software = {
  title: 'Postgres',
  folder: 'postgres',
  debianPackages: ['postgresql'],
  brewFormula: 'postgresql@17',
  folders: [
    '/usr/lib/postgresql/*/bin',
    '/usr/pgsql-*/bin',
    '/opt/homebrew/opt/postgresql@*/bin',
    '/usr/local/opt/postgresql@*/bin',
  ],
  minimumMajor: 14,
};

const chromium: Software = {
  title: 'Chromium',
  folder: 'chromium',
  debianPackages: ['chromium', 'chromium-common'],
  brewFormula: '--cask google-chrome',
  folders: ['/usr/lib/chromium', '/Applications/Google Chrome.app/Contents/MacOS'],
  aliases: ['chromium-browser', 'google-chrome', 'Google Chrome'],
};

const nginx: Software = {
  title: 'nginx',
  folder: 'nginx',
  debianPackages: ['nginx', 'libnginx-mod-rtmp'],
  brewFormula: 'nginx',
  folders: ['/usr/sbin'],
};

const ffmpeg: Software = {
  title: 'ffmpeg',
  folder: 'ffmpeg',
  debianPackages: ['ffmpeg'],
  brewFormula: 'ffmpeg',
  folders: [],
};

export const PROGRAMS = {
  'redis-server': redis,
  postgres,
  initdb: postgres,
  pg_dump: postgres,
  pg_restore: postgres,
  psql: postgres,
  chromium,
  nginx,
  ffmpeg,
};

export type ProgramName = keyof typeof PROGRAMS;
