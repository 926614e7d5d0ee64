// All that passes between the edge module and its host, edge/shim/core.ts.
//
// Both directions carry a sequence of fields, each a 32-bit number or a byte string. The host queues its fields and
// the module pulls them. The module lends its fields as an array of words: one for a number, and two, pointer and
// size, for a byte string. Either way, bytes are copied once. A list is its length, then its items.
//
//   header lines  one byte string of `name:value\n`, with names in lower case
//   pairs         list of (name, value)
//   resumption    state, list of (answered, status, header lines, body, problem)
//   outcome       0 respond:   status, pairs, body
//                 1 read body: state, bytes
//                 2 fetch:     state, list of (method, url, pairs, body, timeout in ms, most response bytes)
//                 3 idle
//
// An import that cannot do as asked throws. The host never calls an instance again that threw or trapped.
#pragma once

#include <cstdint>

#define PORTICO_IMPORT(name) __attribute__((import_module("portico"), import_name(#name)))
#define PORTICO_EXPORT(name) __attribute__((export_name(#name)))

namespace portico::abi {

using Word = std::uint32_t;

constexpr Word version = 2;

enum class Outcome : std::uint8_t { respond, read_body, fetch, idle };

}  // namespace portico::abi

extern "C" {

// Takes the next queued field, and returns the number, or how much room the byte string may need.
PORTICO_IMPORT(next) std::uint32_t portico_next();
// Copies the byte string last taken, and returns its size.
PORTICO_IMPORT(copy) std::uint32_t portico_copy(char* destination, std::uint32_t room);

// Lends: key. Queues: whether it was found, and if so its value.
PORTICO_IMPORT(get) void portico_get(const std::uint32_t* fields);
// Lends: from, to, limit, reverse. Queues: list of (key, value).
PORTICO_IMPORT(scan) void portico_scan(const std::uint32_t* fields);
// Lends: list of (key, whether it has a value, and if so the value).
PORTICO_IMPORT(commit) void portico_commit(const std::uint32_t* fields);

// Times are milliseconds since 1970.
PORTICO_IMPORT(now) double portico_now();
PORTICO_IMPORT(wake_at) void portico_wake_at(double time);
PORTICO_IMPORT(fill_random) void portico_fill_random(unsigned char* bytes, std::uint32_t size);
// Lends: line.
PORTICO_IMPORT(log) void portico_log(const std::uint32_t* fields);

PORTICO_EXPORT(abi_version) std::uint32_t portico_abi_version();
// Once, after `_initialize`. Pulls: tenant, base URL, the variables as pairs.
PORTICO_EXPORT(start) void portico_start();
// Pulls: method, path, query, header lines, client address, body, whether there is more body, resumption.
// Lends an outcome until the next call.
PORTICO_EXPORT(step) const std::uint32_t* portico_step();
// Pulls: resumption. Lends an outcome, fetch or idle, until the next call.
PORTICO_EXPORT(wake) const std::uint32_t* portico_wake();
// The last call to a healthy instance.
PORTICO_EXPORT(retire) void portico_retire();
}
