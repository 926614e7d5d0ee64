// Reads an OpenAPI document on its own, with Ajv, to know what a call must look like. It shares nothing with the core.
import { Ajv2020 } from 'ajv/dist/2020.js';

const METHODS = ['get', 'head', 'post', 'put', 'patch', 'delete'];
const isJson = (type) => /json/.test(type);

export class Description {
  #ajv = new Ajv2020({ strict: false, validateFormats: false, validateSchema: false, code: { optimize: false } });

  constructor(document) {
    this.document = document;
  }

  follow(node) {
    if (!node?.$ref) return node;
    const keys = node.$ref.split('/').slice(1);
    const unescape = (key) => decodeURIComponent(key).replaceAll('~1', '/').replaceAll('~0', '~');
    return this.follow(keys.reduce((at, key) => at[unescape(key)], this.document));
  }

  /** Those that take JSON or no body, and answer with JSON or nothing. */
  *jsonOperations() {
    for (const [path, item] of Object.entries(this.document.paths)) {
      for (const method of METHODS.filter((name) => item[name])) {
        const { parameters = [], requestBody, responses } = item[method];
        const taken = Object.entries(this.follow(requestBody)?.content ?? {});
        const successes = Object.entries(responses).filter(([status]) => status.startsWith('2'));
        const given = successes.flatMap(([, response]) => Object.keys(this.follow(response).content ?? {}));
        const [mediaType, media] = taken.find(([type]) => isJson(type)) ?? [];
        if ((taken.length > 0 && !media) || (given.length > 0 && !given.some(isJson))) continue;
        const all = [...(item.parameters ?? []), ...parameters].map((parameter) => this.follow(parameter));
        const byName = new Map(all.map((parameter) => [`${parameter.in} ${parameter.name}`, parameter]));
        const key = `${method.toUpperCase()} ${path}`;
        yield {
          key,
          path,
          parameters: [...byName.values()],
          mediaType,
          body: method === 'get' ? undefined : media?.schema,
        };
      }
    }
  }

  /** As plain JSON Schema for a request, down to a depth that ends any cycle. */
  #inline(node, depth = 0) {
    const schema = this.follow(node);
    if (typeof schema !== 'object' || depth > 10) return true;
    const inner = (part) => this.#inline(part, depth + 1);
    const out = { ...schema };
    for (const keyword of ['nullable', 'discriminator', 'example', 'examples', 'id']) delete out[keyword];
    for (const [flag, bound] of Object.entries({ exclusiveMinimum: 'minimum', exclusiveMaximum: 'maximum' })) {
      if (typeof out[flag] === 'boolean') out[flag] = out[flag] ? out[bound] : undefined;
    }
    // Samples have declared members only, and ShipEngine closes the parts of an `allOf`, which strictly nothing fits.
    if (out.additionalProperties === false) delete out.additionalProperties;
    for (const keyword of ['allOf', 'anyOf', 'oneOf']) out[keyword] &&= out[keyword].map(inner);
    for (const keyword of ['items', 'additionalProperties', 'not']) out[keyword] &&= inner(out[keyword]);
    out.properties &&= Object.fromEntries(Object.entries(out.properties).map(([name, part]) => [name, inner(part)]));
    out.required &&= out.required.filter((name) => !this.#isReadOnly(schema.properties?.[name]));
    return out;
  }

  #isReadOnly(node) {
    const schema = this.follow(node);
    return Boolean(schema?.readOnly || schema?.allOf?.some((part) => this.#isReadOnly(part)));
  }

  accepts(schema, value) {
    return this.#ajv.validate(this.#inline(schema), value);
  }

  /** A value with most optional members, and texts that need escaping. It may still miss a constraint. */
  sample(node, depth = 0) {
    const schema = this.follow(node) ?? {};
    const parts = [...(schema.allOf ?? []), ...(schema.oneOf ?? schema.anyOf ?? []).slice(0, 1)];
    const inherited = parts.map((part) => this.sample(part, depth)).filter((value) => value !== undefined);
    const type = [schema.type].flat()[0] ?? (schema.properties && 'object');
    if (schema.enum || 'const' in schema) return schema.const ?? schema.enum.find((value) => value);
    if (inherited.length > 0 && (typeof inherited[0] !== 'object' || Array.isArray(inherited[0]))) return inherited[0];
    if (type === 'object' || inherited.length > 0) {
      const wanted = ([name, part]) => !this.#isReadOnly(part) && (depth < 3 || schema.required?.includes(name));
      const members = Object.entries(schema.properties ?? {}).filter(wanted);
      const own = members.map(([name, part]) => [name, this.sample(part, depth + 1) ?? 'any']);
      return Object.assign({}, ...inherited, Object.fromEntries(own));
    }
    if (type === 'array') {
      const length = schema.uniqueItems || schema.maxItems === 1 ? 1 : Math.max(2, schema.minItems ?? 0);
      return Array.from({ length }, () => this.sample(schema.items, depth + 1) ?? 'any');
    }
    if (type === 'integer' || type === 'number') return schema.minimum ?? schema.maximum ?? 7;
    if (type === 'boolean') return true;
    if (type !== 'string') return undefined;
    if (schema.pattern) return schema.example ?? 'a';
    return 'ä b&c=d?e#f+%'.padEnd(schema.minLength ?? 0, 'x').slice(0, schema.maxLength);
  }
}

/** The fields of a query, decoded, by the table "Style Examples" of the specification. */
export function queryFields({ name, style = 'form', explode = style === 'form' }, value) {
  if (typeof value !== 'object') return [[name, String(value)]];
  if (Array.isArray(value)) return explode ? value.map((item) => [name, String(item)]) : [[name, value.join(',')]];
  const members = Object.entries(value).map(([key, member]) => [key, String(member)]);
  if (style === 'deepObject') return members.map(([key, member]) => [`${name}[${key}]`, member]);
  return explode ? members : [[name, members.flat().join(',')]];
}
