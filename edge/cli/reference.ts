// Writes docs/tools.md from the tools' declarations, as the WASI build reports them.
import { execFileSync } from 'node:child_process';
import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from './command.ts';

interface Schema {
  type: string;
  description?: string;
  default?: unknown;
  enum?: string[];
  format?: string;
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
}

interface Tool {
  name: string;

  description: string;
  pack: string;
  surface: 'mcp' | 'console';
  scope: string;
  effect: string;
  inputSchema: Schema;
}

export const REFERENCE_FILE = join(ROOT, 'docs/tools.md');

const code = (text: string) => `\`${text}\``;
const anchor = (name: string) => `[${code(name)}](#${name})`;

function table(heading: string[], rows: string[][]): string {
  const line = (cells: string[]) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [heading, heading.map(() => '---'), ...rows].map(line).join('\n');
}

function range(least: number | undefined, most: number | undefined, unit = ''): string | undefined {
  if (least !== undefined && most !== undefined) return `${least} to ${most}${unit}`;
  if (most !== undefined) return `at most ${most}${unit}`;
  return least === undefined ? undefined : `at least ${least}${unit}`;
}

function typeOf(schema: Schema): string {
  if (schema.enum) return schema.enum.map(code).join(', ');
  const type = schema.items ? `list of ${schema.items.format ?? schema.items.type}` : (schema.format ?? schema.type);
  const limits =
    range(schema.minimum, schema.maximum) ??
    range(schema.minLength, schema.maxLength, ' characters') ??
    range(schema.minItems, schema.maxItems, ' items');
  return limits ? `${type}, ${limits}` : type;
}

/** One row for each parameter, followed by those of the objects inside it. */
function parameterRows({ properties = {}, required = [] }: Schema, prefix = ''): string[][] {
  return Object.entries(properties).flatMap(([name, schema]) => {
    const fallback = schema.default === undefined ? '' : code(JSON.stringify(schema.default));
    return [
      [code(prefix + name), typeOf(schema), required.includes(name) ? 'required' : fallback, schema.description ?? ''],
      ...parameterRows(schema.items ?? schema, `${prefix}${name}${schema.items ? '[]' : ''}.`),
    ];
  });
}

function toolSection(tool: Tool): string {
  const rows = parameterRows(tool.inputSchema);
  const parameters = rows.length ? table(['Parameter', 'Type', 'Default', 'Meaning'], rows) : 'No parameters.';
  return `### ${tool.name}\n\n${tool.description}\n\n${parameters}`;
}

function surfaceSection(tools: Tool[]): string {
  const rows = tools.map((tool) => [anchor(tool.name), tool.pack, code(tool.scope), tool.effect]);
  return [table(['Name', 'Pack', 'Scope', 'Effect'], rows), ...tools.map(toolSection)].join('\n\n');
}

export function renderReference(tools: Tool[]): string {
  return `# Tool reference

Generated from the tools' declarations by \`./run docs\`.

## MCP tools

An AI client sees those that its endpoint and its credential allow.

${surfaceSection(tools.filter((tool) => tool.surface === 'mcp'))}

## Console actions

These are never offered over MCP. Call them as \`POST /admin/api/<name>\` with \`Authorization: Bearer <adminKey>\` and
the parameters as a JSON object, or with \`./run wasi call <name> JSON\`. The MCP tools can be called that way too.
A signed-in user needs the right that has the scope's name; \`self\` takes none. The actions that come before signing in
are in [access.md](access.md).

${surfaceSection(tools.filter((tool) => tool.surface === 'console'))}
`;
}

function describeTools(): Tool[] {
  using state = mkdtempDisposableSync(join(tmpdir(), 'portico-'));
  const launcher = [...process.execArgv, join(import.meta.dirname, 'wasi.ts'), '--state', state.path];
  // An empty environment, so that no PORTICO_KEY of the caller's is used.
  const run = (...args: string[]) =>
    execFileSync(process.execPath, [...launcher, ...args], { encoding: 'utf8', env: {} });
  run('init', '--empty');
  return (JSON.parse(run('call', 'describe_tools')) as { items: Tool[] }).items;
}

if (import.meta.main) {
  writeFileSync(REFERENCE_FILE, renderReference(describeTools()));
  console.log(`Wrote ${REFERENCE_FILE}`);
}
