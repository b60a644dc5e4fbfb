import { findProgram, SetupError, type ProgramName } from '@restat/local-servers';

// Fetches the named programs ahead of the tests, whose time limits leave no room for a download.
try {
  for (const name of process.argv.slice(2) as ProgramName[]) {
    await findProgram(name, { onProgress: console.log });
  }
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
