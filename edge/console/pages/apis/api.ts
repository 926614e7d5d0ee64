export interface Api {
  id: number;
  name: string;
  baseUrl: string;
  credential: { kind: string };
  importedAt?: string;
  documentVersion: string;
  tags: string[];
  operations: number;
  usable: number;
  ticked: number;
  callerKeysUrl: string;
}

export interface Imported {
  api: Api;
  added: number;
  changed: number;
  removed: number;
}

export interface Operation {
  /** Such as `GET /orders/{id}`. */
  operation: string;
  summary: string;
  usable: boolean;
  reason?: string;
  change: 'none' | 'added' | 'changed' | 'removed';
  ticked: boolean;
  outdated: boolean;
  toolName: string;
  effect: string;
  pins: { argument: string }[];
}

export const DOCUMENT_KINDS = 'Version 3.0 or 3.1, as JSON or YAML.';
