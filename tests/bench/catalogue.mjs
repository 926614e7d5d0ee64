// Gives the peers Portico's own tools, declared as their authors would: as zod source code.
const quote = JSON.stringify;
const given = (value, code) => (value === undefined ? '' : code(quote(value)));
const bounds = (least, most) => given(least, (n) => `.min(${n})`) + given(most, (n) => `.max(${n})`);

function toZod(schema) {
  if (schema.enum) return `z.enum(${quote(schema.enum)})`;
  if (schema.format === 'date') return 'z.string().regex(/^\\d{4}-\\d{2}-\\d{2}$/)';
  if (schema.type === 'string') return `z.string()${bounds(schema.minLength, schema.maxLength)}`;
  if (schema.type === 'integer') return `z.number().int()${bounds(schema.minimum, schema.maximum)}`;
  if (schema.type === 'number') return `z.number()${bounds(schema.minimum, schema.maximum)}`;
  if (schema.type === 'boolean') return 'z.boolean()';
  if (schema.type === 'array') return `z.array(${toZod(schema.items)})${bounds(schema.minItems, schema.maxItems)}`;
  const members = Object.entries(schema.properties ?? {}).map(([name, member]) => {
    const optional = schema.required?.includes(name)
      ? ''
      : given(member.default, (value) => `.default(${value})`) || '.optional()';
    return `${name}: ${toZod(member)}${optional}${given(member.description, (text) => `.describe(${text})`)}`;
  });
  return `z.strictObject({ ${members.join(', ')} })`;
}

/** An esbuild plugin. `doors` has each door's `tools/list`. */
export function catalogueOf(doors) {
  const declare = ({ inputSchema, ...rest }) => `{ ...${quote(rest)}, inputSchema: ${toZod(inputSchema)} }`;
  const declarations = Object.entries(doors).map(([door, tools]) => `${door}: [${tools.map(declare).join(',\n')}]`);
  const modules = {
    'catalogue:tools': `import * as z from 'zod';\nexport default { ${declarations.join(',\n')} };`,
    'catalogue:listing': `export default ${quote(quote({ jsonrpc: '2.0', id: 1, result: { tools: doors.projects } }))};`,
  };
  return {
    name: 'catalogue',
    setup(bundler) {
      bundler.onResolve({ filter: /^catalogue:/ }, ({ path }) => ({ path, namespace: 'catalogue' }));
      bundler.onLoad({ filter: /./, namespace: 'catalogue' }, ({ path }) => ({
        contents: modules[path],
        resolveDir: import.meta.dirname,
      }));
    },
  };
}
