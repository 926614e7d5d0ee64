// Bundles what browsers load into a folder, and lists each path with its file and headers in `<folder>.json`.
// The shim answers from that list, so every host sends the same headers.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { build, type BuildOptions } from 'esbuild';
import { ROOT } from './command.ts';
import { wrangler } from './workerd-config.ts';

/** HTML pages of the tenant's own origin. Each loads its source, and the style sheets that the source imports. */
const PAGES = [
  { paths: ['/console/', '/console'], source: 'edge/console/main.tsx', title: 'Portico' },
  { paths: ['/manage/', '/manage'], source: 'edge/widget/manage.ts', title: 'Booking' },
];

/** Classic scripts at a fixed path, which any site may load. */
const EMBEDDED_SCRIPTS = [{ path: '/widget.js', source: 'edge/widget/widget.ts' }];

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "connect-src 'self'",
  "form-action 'none'",
  "base-uri 'none'",
  "frame-ancestors 'none'",
  // No text can become markup or a script, even by a later mistake.
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join('; ');

const GUARDS = {
  'content-security-policy': POLICY,
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
};
const NAMED_BY_CONTENT = { 'cache-control': 'public, max-age=31536000, immutable' };
const EMBEDDABLE = {
  'access-control-allow-origin': '*',
  'cache-control': 'public, max-age=300',
  'cross-origin-resource-policy': 'cross-origin',
};
const TYPES: Record<string, string> = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

const ICON = encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="#3f7fd4">' +
    '<path d="M12 2 2 7v2h20V7zM4 11h3v8H4zm6.5 0h3v8h-3zm6.5 0h3v8h-3zM2 20.5h20V23H2z"/></svg>',
);

interface Asset {
  paths: string[];
  file: string;
  text: string;
  sources?: string[];
  headers: Record<string, string>;
}

async function compile(source: string, options: BuildOptions) {
  const { outputFiles = [], metafile } = await build({
    entryPoints: [join(ROOT, source)],
    outdir: ROOT,
    entryNames: '[name]-[hash]',
    bundle: true,
    minify: true,
    target: 'es2022',
    write: false,
    metafile: true,
    ...options,
  });
  const sources = Object.keys(metafile?.inputs ?? {});
  return outputFiles.map(({ path, text }) => ({ file: basename(path), text, sources }));
}

function pageLoading(title: string, files: string[]): string {
  const tags = files.map((file) =>
    file.endsWith('.css')
      ? `<link rel="stylesheet" href="/static/${file}">`
      : `<script type="module" src="/static/${file}"></script>`,
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<link rel="icon" href="data:image/svg+xml,${ICON}">
<title>${title}</title>
${tags.join('\n')}
</head>
<body><noscript>This page needs JavaScript.</noscript></body>
</html>
`;
}

async function assetsOfPage({ paths, source, title }: (typeof PAGES)[number], index: number): Promise<Asset[]> {
  const parts = await compile(source, { format: 'esm' });
  const files = parts.map(({ file }) => file);
  return [
    { paths, file: `page-${index}.html`, text: pageLoading(title, files), headers: { 'cache-control': 'no-cache' } },
    ...parts.map((part) => ({ ...part, paths: [`/static/${part.file}`], headers: NAMED_BY_CONTENT })),
  ];
}

async function assetsOfScript({ path, source }: (typeof EMBEDDED_SCRIPTS)[number]): Promise<Asset[]> {
  const parts = await compile(source, { format: 'iife' });
  return parts.map((part) => ({ ...part, paths: [path], headers: EMBEDDABLE }));
}

/** Returns the source files that went into the bundles. */
export async function buildAssets(folder: string): Promise<string[]> {
  const assets = (await Promise.all([...PAGES.map(assetsOfPage), ...EMBEDDED_SCRIPTS.map(assetsOfScript)])).flat();
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const { file, text } of assets) writeFileSync(join(folder, file), text);

  const listed = assets.flatMap(({ paths, file, headers }) => {
    const type = `${TYPES[extname(file)] ?? 'text/plain'}; charset=utf-8`;
    return paths.map((path) => [path, { file, headers: { 'content-type': type, ...GUARDS, ...headers } }] as const);
  });
  writeFileSync(`${folder}.json`, JSON.stringify(Object.fromEntries(listed)));
  return assets.flatMap(({ sources = [] }) => sources);
}

if (import.meta.main) await buildAssets(join(ROOT, wrangler.assets.directory));
