// Checks that the given C++ files, named from the repository's root, include only what their folder may depend on.
import { readFileSync } from 'node:fs';

const packOf = (path) => /^worker\/packs\/([^/]+)\//.exec(path)?.[1];
const within = (path, ...folders) => folders.some((folder) => path.startsWith(folder));

/** The rule that `file` breaks by including `header`, if any. */
function brokenRule(file, header) {
  if (!within(header, 'shared/', 'worker/', 'wasm/', 'tests/') || header.includes('./')) {
    return "name our headers from the repository's root, and libraries' in angle brackets";
  }
  if (within(file, 'shared/') && !within(header, 'shared/')) return 'shared/ may include only shared/';
  if (within(file, 'wasm/') && !within(header, 'wasm/', 'worker/app/', 'shared/')) {
    return 'wasm/ may include only wasm/, worker/app/ and shared/';
  }
  if (!within(file, 'worker/')) return undefined;

  if (!within(header, 'worker/', 'shared/')) return 'worker/ may include only worker/ and shared/';
  if (packOf(file) && within(header, 'worker/oauth/', 'worker/app/')) {
    return 'a pack may not include worker/oauth/ or worker/app/';
  }
  if (packOf(header) && packOf(header) !== packOf(file) && !within(file, 'worker/app/')) {
    return 'only worker/app/ and the pack itself may include a pack';
  }
  return undefined;
}

// A quoted include, or one of our folders in angle brackets, which the compiler would find just as well.
const ourInclude = /^\s*#\s*include\s*(?:"|<(?=(?:shared|worker|wasm|tests)\/))([^">]+)/;

for (const file of process.argv.slice(2)) {
  for (const [index, line] of readFileSync(file, 'utf8').split('\n').entries()) {
    const header = ourInclude.exec(line)?.[1];
    const rule = header && brokenRule(file, header);
    if (!rule) continue;
    console.error(`${file}:${index + 1}: includes ${header}: ${rule}`);
    process.exitCode = 1;
  }
}
