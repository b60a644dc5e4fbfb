import type { Feature } from '@restat/work';
import { archiveDuty, holdUnarchived } from './archive-duty.ts';

export const archivesFeature: Feature = {
  duties: { archive: archiveDuty },
  holdsBack: holdUnarchived,
};
