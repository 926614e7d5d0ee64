// The steps of an export and of a restore, as docs/backup.md has them.
import { PASSPHRASE } from './data.mjs';

const LAST_PART_MARK = 4;

export async function* exportedParts(server) {
  const { transferId, firstPart } = await server.admin('begin_export', { passphrase: PASSPHRASE });
  yield Buffer.from(firstPart, 'base64');
  for (let part = 1, bytes; bytes?.[LAST_PART_MARK] !== 1; part++) {
    yield (bytes = await server.admin('read_export', { transferId, part }));
  }
}

export async function beginRestore(server, first) {
  return (await server.admin('begin_restore', { passphrase: PASSPHRASE, firstPart: first.toString('base64') }))
    .transferId;
}
