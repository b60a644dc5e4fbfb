import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as testing from '@restat/testing';
import { expect, onTestFinished, test } from 'vitest';

const MB = 2 ** 20;
const soon = { timeout: 20_000 };

test(
  'a disk that fills up is named everywhere, and can be backed up',
  { timeout: 120_000 },
  async () => {
    const disk = await testing.temporaryFolder('disk');
    // Mounting takes root, as the rest of CI does.
    execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=250m', 'tmpfs', disk]);
    const started = [];
    onTestFinished(async () => {
      await Promise.all(started.map((command) => command.end()));
      execFileSync('umount', [disk]);
      rmSync(disk, { recursive: true });
    });
    const otherDisk = await testing.temporaryFolder('backups');
    onTestFinished(() => rmSync(otherDisk, { recursive: true }));
    const env = {
      PATH: process.env.PATH,
      DATA_DIR: disk,
      PORT: String(await testing.freePort()),
      ADMIN_TOKEN: 'token',
      PERIODIC_RENEWAL: 'off',
    };
    function restat(command) {
      const bin = testing.repositoryPath('dist/restat.mjs');
      started.push(testing.runCommand([bin, ...command.split(' ')], { cwd: disk, env }));
      return started.at(-1);
    }
    async function finished(name) {
      const command = restat(name);
      return { code: await command.exitCode, output: command.output() };
    }
    function leaveFree(bytes) {
      const { bavail, bsize } = statfsSync(disk);
      try {
        writeFileSync(join(disk, 'filler'), Buffer.alloc(bavail * bsize - bytes), { flag: 'a' });
      } catch (error) {
        expect(error.code).toBe('ENOSPC');
      }
    }
    const site = `http://127.0.0.1:${env.PORT}`;
    const renew = (name) => fetch(`${site}/api/players/${name}/renew`, { method: 'POST' });
    async function alarms() {
      const headers = { authorization: 'Bearer token' };
      return (await (await fetch(`${site}/api/admin/status`, { headers })).json()).alarms.join(
        '\n',
      );
    }
    async function expectBackup(name) {
      const { code, output } = await finished(`backup ${join(otherDisk, name)}`);
      expect({ code, output }).toEqual({ code: 0, output: expect.stringContaining('Backed up') });
    }

    const up = restat('up');
    await up.printed(/Ctrl-C stops/);
    expect((await finished('doctor')).output).toContain('ok    Disk');

    leaveFree(30 * MB);
    expect(await finished('doctor')).toEqual({
      code: 0,
      output: expect.stringMatching(/warn {2}Disk/),
    });
    expect(await alarms()).toMatch(/^The disk is nearly full, with \d+ MB free/);

    leaveFree(-MB);
    await renew('Hazelnut');
    await expect.poll(alarms, soon).toMatch(/Redis is refusing work.*No space left/);
    expect(await finished('doctor')).toEqual({
      code: 1,
      output: expect.stringMatching(/FAIL {2}Disk.*\nFAIL {2}Redis.*No space left/),
    });
    await expectBackup('while-running');

    rmSync(join(disk, 'filler'));
    await expect.poll(async () => (await renew('NightOwl')).status, soon).toBe(200);
    await up.end();
    expect(readFileSync(join(disk, 'restat.log'), 'utf8')).toContain('"msg":"stopped"');

    leaveFree(-MB);
    const { output } = await finished('up');
    expect(output).toContain('The disk is full. Make room');
    expect(output).not.toMatch(/^\s+at /m);
    for (const name of ['while-stopped', 'once-more']) {
      leaveFree(-MB);
      await expectBackup(name);
    }
  },
);
