import type { Suite } from '../suite.ts';
import { flush } from './flush.ts';
import { read } from './read.ts';
import { firstImport, renewal } from './renewal.ts';

export const PRODUCT_SUITES: readonly Suite[] = [renewal, firstImport, flush, read];
