import ts from 'typescript';
import { expect, it } from 'vitest';
import { repositoryPath } from './repository.ts';

/*
 * TypeScript cannot see into sql<Row>`...`, so a misspelt alias would read as undefined. This holds
 * the names that each such query selects against the fields of its Row.
 */

const FRAGMENT = '$fragment';

function textOf(template) {
  if (!ts.isTemplateExpression(template)) return template.text;
  const rest = template.templateSpans.map(({ literal }) => literal.text);
  return [template.head.text, ...rest].join(FRAGMENT);
}

/** The name of each column of a query's result, or null for `*` and for a fragment. */
function selectedNames(query) {
  let outer = query.replace(/--.*|'[^']*'/g, '');
  while (/\([^()]*\)/.test(outer)) outer = outer.replace(/\([^()]*\)/g, '');
  const [, list] =
    /\breturning\b([^]*)/.exec(outer) ?? /\bselect\b([^]*?)(\bfrom\b|$)/.exec(outer) ?? [];
  return (list ?? '*').split(',').map((item) => {
    const [, name] = /([\w$]+)"?\s*$/.exec(item.replace(/::[\w[\]]+/g, '')) ?? [];
    return !name || name.endsWith(FRAGMENT) ? null : name;
  });
}

/** Where some names are not known, those that are must at least be fields. */
function mismatches(query, fields) {
  const names = selectedNames(query);
  return names.includes(null)
    ? names.filter((name) => name && !fields.includes(name))
    : fields.filter((field) => !names.includes(field));
}

it.each([
  ['select count(*) as games, day::text from (select 1 as other) as one', []],
  ['select count(*) as gmaes, day from days', ['games']],
  ['with one as (select 1 as games) select 2 as "Games", day from one', ['games']],
  [`select ${FRAGMENT}, max(at) as dya from days`, ['dya']],
  ['delete from days where day in (select day from old) returning day', ['games']],
])('finds in %j the mismatches %j', (query, expected) => {
  expect(mismatches(query, ['games', 'day'])).toEqual(expected);
});

it('finds that every raw query selects the fields of its row type', () => {
  const config = ts.getParsedCommandLineOfConfigFile(repositoryPath('tsconfig.json'), {}, ts.sys);
  const paths = config.fileNames.filter((path) => ts.sys.readFile(path).includes('sql<'));
  const program = ts.createProgram(paths, config.options);
  const checker = program.getTypeChecker();
  const faults = [];
  let queries = 0;

  function visit(node) {
    ts.forEachChild(node, visit);
    if (!ts.isTaggedTemplateExpression(node) || node.tag.getText() !== 'sql') return;
    if (!node.typeArguments || node.parent.name?.text !== 'execute') return;
    const row = checker.getTypeFromTypeNode(node.typeArguments[0]);
    const fields = (row.isUnion() ? row.types : [row])
      .flatMap((type) => type.getProperties())
      .map(({ name }) => name);
    queries++;
    for (const name of mismatches(textOf(node.template), fields))
      faults.push(`${node.getSourceFile().fileName}: ${name}`);
  }
  for (const path of paths) visit(program.getSourceFile(path));
  expect(queries).toBeGreaterThan(20);
  expect(faults).toEqual([]);
});
