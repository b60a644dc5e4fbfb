import type { Name } from '../catalog/names.ts';
import { encode, type Wire } from '../wire.ts';
import { catalogTexts } from './catalog-texts.ts';

const LANGUAGES = ['Korean', 'English', 'Japanese', 'ChineseSimplified', 'ChineseTraditional'];
const FIRST_EDITION = 20261119030000;

/** What the real files hold besides plain lines. */
const ODD_LINES = [
  'A line without a separator',
  'Lobby/Notice┃First line\\nSecond line',
  'Lobby/Start┃Start',
  'Lobby/Start┃Start',
  '안내/환영┃환영합니다',
  'Lobby/Empty┃',
  'Character/Name/0┃Random',
  'Character/Name/9998┃Dr. Quince',
  'Character/Name/9999┃Dr. Sorrel',
  '',
];

/** The l10n files. Traditional Chinese has the English names. */
export class Texts {
  /** Whole files that are served in place of invented ones, by language. */
  readonly recorded = new Map<string, Wire>();
  private readonly overrides = new Map(LANGUAGES.map((name) => [name, new Map<string, string>()]));
  private edition = FIRST_EDITION;

  set(language: string, key: string, value: string): void {
    const overrides = this.overrides.get(language);
    if (!overrides) throw new Error(`The language must be one of ${LANGUAGES.join(', ')}`);
    overrides.set(key, value);
    this.edition++;
  }

  /** The name changes whenever a text does. */
  fileName(language: string): string | undefined {
    return this.overrides.has(language) ? `l10n-${language}-${this.edition}.txt` : undefined;
  }

  file(language: string, lineEnd: string): Wire | undefined {
    const overrides = this.overrides.get(language);
    if (!overrides || this.recorded.has(language)) return this.recorded.get(language);
    const column = language === 'ChineseTraditional' ? 'English' : (language as keyof Name);
    const names = catalogTexts().map(([key, name]) => [key, name[column]] as const);
    const lines = Array.from(new Map([...names, ...overrides]), (line) => line.join('┃'));
    return encode([...ODD_LINES, ...lines, ''].join(lineEnd));
  }
}
