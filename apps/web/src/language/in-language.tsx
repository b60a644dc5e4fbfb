import { type ReactNode, useMemo } from 'react';
import { useCatalogQuery } from '../api/queries.ts';
import { useDrawing } from '../drawing/drawn.ts';
import { browserFormat, drawnFormat } from './format.ts';
import { displayNames } from './names.ts';
import { type Translation, WordingContext } from './translation.ts';

export function InLanguage({
  translation: { language, t },
  children,
}: {
  translation: Translation;
  children: ReactNode;
}): ReactNode {
  const drawing = useDrawing();
  const catalog = useCatalogQuery(language).data;
  const format = useMemo(
    () => (drawing ? drawnFormat(drawing, t) : browserFormat(language, t)),
    [drawing, language, t],
  );
  const wording = useMemo(
    () => ({ language, t, catalog, names: displayNames(catalog, t), format }),
    [language, t, catalog, format],
  );
  return <WordingContext value={wording}>{children}</WordingContext>;
}
