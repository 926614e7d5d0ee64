// What each fuzzer starts from. Seeds and dictionaries are taken from the tests and the sources, so they keep up.
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../edge/cli/command.ts';
import { camt } from '../e2e/support/camt.mjs';
import { csv, ofx, zip } from '../e2e/support/exports.mjs';
import { SHOP_API } from '../e2e/support/furnish.mjs';
import { transactions } from '../e2e/support/transactions.mjs';
import { requestSeeds } from './request-seeds.mjs';

const LITERAL = /^#include.*|\/\/.*|'(?:[^'\\]|\\.)+'|R"(\w*)\(([^]*?)\)\1"|"((?:[^"\\\n]|\\.)*)"/gm;

/** The string literals of the C++ files that match. */
function literals(...patterns) {
  const found = globSync(patterns, { cwd: ROOT })
    .toSorted()
    .flatMap((file) => [...readFileSync(join(ROOT, file), 'utf8').matchAll(LITERAL)])
    .map(([, , raw, plain]) => raw ?? plain?.replaceAll('\\n', '\n').replaceAll('\\"', '"'));
  return [...new Set(found)].filter(Boolean);
}

const longerThan = (least, texts) => texts.filter((text) => text.length > least);
const words = (...patterns) => literals(...patterns).filter((text) => text.length <= 32);
const statements = () => longerThan(100, literals('tests/worker/banking/formats/*'));
const rows = transactions(3);

const withLength = (text) => String.fromCharCode(text.length) + text;
const backupRows = (...keysAndValues) => keysAndValues.map(withLength).join('');

/** `bytes` is the longest input. */
export const TARGETS = {
  camt: {
    bytes: 6000,
    seeds: () => [camt(rows), zip([camt(rows.slice(2)), csv(rows)]), ...statements().filter((s) => /^\s*</.test(s))],
    words: () => words('worker/packs/banking/formats/camt/*', 'shared/{xml/*,zip.cpp}').flatMap((w) => [w, `<${w}>`]),
  },
  tables: {
    bytes: 3000,
    seeds: () => [csv(rows), ofx(rows), Buffer.from(`\ufeff${csv(rows)}`, 'utf16le'), ...statements()],
    words: () => words('worker/packs/banking/formats/{csv,mt940,ofx}/*').flatMap((w) => [w, ...w.split(' ')]),
  },
  values: {
    bytes: 200,
    seeds: () => [
      ...['2026-W53', '31. Jan. 2026', '-1.234,56 €', '{"a":[1.5e3,"\\u00e4"]}', 'Müller RE-1042\n\nmueller'],
      ...[
        'https://app.example:8/a?b=%20\n\napp.example',
        'http://[::1]:80/\n\nhttp://[::1]/',
        backupRows('id', '\x02'),
      ],
      ...longerThan(4, literals('tests/shared/{values,zone}_test.cpp')),
    ],
    words: () => [
      '9999-12-31',
      '0001-01-01',
      ...words('worker/oauth/uri.cpp', 'worker/packs/projects/invoices/invoice.hpp'),
    ],
  },
  openapi: {
    bytes: 4000,
    seeds: () => {
      const schemas = literals('tests/worker/api/schema_test.cpp').filter((text) => /^\{\w+: /.test(text));
      const withBody = (schema) =>
        `openapi: 3.1.0\npaths: {/a: {post: {requestBody: {content: {application/json: {schema: ${schema}}}}}}}`;
      const documents = literals('tests/worker/api/*').filter((text) => /^\s*openapi:[^]*paths:/.test(text));
      return [
        `${SHOP_API}\n~~\n{"id":"7"}\n~~\n{"ok":true}`,
        ...documents.map((text) => `${text}\n~~\n{"customer_id":1,"ids":["a"],"filter":{"city":"Ulm"}}\n~~\n[]`),
        ...schemas.map((schema) => `${withBody(schema)}\n~~\n{"a":1,"body":["x"]}`),
      ];
    },
    words: () => words('worker/packs/api/{openapi,call}/*').flatMap((w) => [w, `${w}: `]),
  },
  backup: {
    bytes: 400,
    seeds: () => [
      backupRows('count/audit_entry', '7', 'format/version', '1', 'row/user/a1', backupRows('email', 'a@b.example')),
      backupRows('format/version', '1', 'index/session/hash/x ', '1', 'tenant', ''),
      '\0\0\0\0\0Portico backup 1',
    ],
    words: () => words('worker/backup/*', 'shared/store/*'),
  },
  requests: {
    bytes: 3000,
    seeds: requestSeeds,
    words: () => [
      ...['9223372036854775807', '-1', '2147483648', '9999-12-31', '0001-01-01', 'null', '1e99', '\\u0000', '\n==\n'],
      ...words('worker/{mcp,oauth,pages,identity,app}/*', 'worker/packs/*/{rest,chat,kontoflux,google,calendar}/*'),
    ],
  },
};
