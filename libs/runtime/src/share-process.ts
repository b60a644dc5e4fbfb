// Import this before the roles that are to run in one process.
import { shareProcess } from './role.ts';

shareProcess();
