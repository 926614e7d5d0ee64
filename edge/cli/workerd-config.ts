import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import { ROOT } from './command.ts';

export interface WranglerSettings {
  name: string;
  main: string;
  compatibility_date: string;
  compatibility_flags: string[];
  vars: Record<string, string>;
  assets: { directory: string; binding: string };
  durable_objects: { bindings: { name: string; class_name: string }[] };
}

export const wrangler = parse(readFileSync(join(ROOT, 'wrangler.toml'), 'utf8')) as unknown as WranglerSettings;

export const SCRIPT_FILE = 'worker.js';
export const MODULE_FILE = 'portico.wasm';
export const ASSETS_FOLDER = 'assets';
export const OBJECTS_FOLDER = 'objects';

const quote = (text: string) => JSON.stringify(text);

/** wrangler.toml in workerd's own format. The variables' values stay out of it: they come from the environment. */
export function workerdConfig(address: string, variables: string[], outbound: string | undefined): string {
  const objects = wrangler.durable_objects.bindings;
  const bindings = [
    `(name = ${quote(wrangler.assets.binding)}, service = "assets")`,
    ...objects.map(({ name, class_name }) => `(name = ${quote(name)}, durableObjectNamespace = ${quote(class_name)})`),
    ...variables.map((name) => `(name = ${quote(name)}, fromEnvironment = ${quote(name)})`),
  ];
  const namespaces = objects.map(
    ({ class_name }) => `(className = ${quote(class_name)}, uniqueKey = ${quote(class_name)}, enableSql = true)`,
  );
  const outside = outbound
    ? `external = (address = ${quote(outbound)}, http = ())`
    : 'network = (allow = ["public"], tlsOptions = (trustBrowserCas = true))';

  return `using Workerd = import "/workerd/workerd.capnp";

const config :Workerd.Config = (
  sockets = [(name = "http", address = ${quote(address)}, http = (), service = ${quote(wrangler.name)})],
  services = [
    (name = "internet", ${outside}),
    (name = "assets", disk = (path = ${quote(ASSETS_FOLDER)})),
    (name = "disk", disk = (path = ${quote(OBJECTS_FOLDER)}, writable = true)),
    (name = ${quote(wrangler.name)}, worker = (
      compatibilityDate = ${quote(wrangler.compatibility_date)},
      compatibilityFlags = ${JSON.stringify(wrangler.compatibility_flags)},
      modules = [
        (name = ${quote(SCRIPT_FILE)}, esModule = embed ${quote(SCRIPT_FILE)}),
        (name = ${quote(MODULE_FILE)}, wasm = embed ${quote(MODULE_FILE)}),
      ],
      bindings = [${bindings.join(', ')}],
      durableObjectNamespaces = [${namespaces.join(', ')}],
      durableObjectStorage = (localDisk = "disk"),
    )),
  ],
);
`;
}
