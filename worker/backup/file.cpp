#include "worker/backup/file.hpp"

#include <utility>

#include "shared/bytes.hpp"
#include "shared/crypto.hpp"
#include "shared/schema/binary.hpp"

namespace portico::backup {
namespace {

constexpr std::string_view signature = "Portico backup 1";

std::string with_head(bool is_last, std::string_view rest) {
  std::string part;
  for (unsigned shift = 0; shift < 32; shift += 8) part += static_cast<char>((part_head_bytes + rest.size()) >> shift);
  return concat(part, is_last ? '\1' : '\0', rest);
}

std::string context_of(std::int64_t number, bool is_last) { return concat(signature, ' ', number, is_last ? "." : ""); }

}  // namespace

FirstPart seal_first_part(Host& host, std::string_view passphrase, const Label& label) {
  const auto salt = random_bytes(host, salt_bytes);
  auto key = key_from_passphrase(passphrase, salt);
  auto bytes = with_head(false, concat(signature, salt, seal(host, key, context_of(0, false), pack(label))));
  return {std::move(key), std::move(bytes)};
}

Result<Opening> open_first_part(std::string_view passphrase, std::string_view bytes) {
  ByteReader in(bytes);
  in.raw(part_head_bytes);
  const bool is_signed = in.raw(signature.size()) == signature;
  const auto salt = in.raw(salt_bytes);
  if (!is_signed || !in.intact()) return fail(Code::invalid, "the file is not a Portico backup");
  auto key = key_from_passphrase(passphrase, salt);
  auto label = unseal(key, context_of(0, false), in.rest()).and_then(unpack<Label>);
  if (!label) return fail(Code::invalid, "passphrase: is not the one that this backup was made with");
  return Opening{std::move(key), *std::move(label)};
}

std::string seal_part(Host& host, std::string_view key, std::int64_t number, const Part& part) {
  return with_head(part.is_last, seal(host, key, context_of(number, part.is_last), part.rows));
}

std::optional<Part> open_part(std::string_view key, std::int64_t number, std::string_view bytes) {
  ByteReader in(bytes);
  const bool is_last = in.raw(part_head_bytes).ends_with('\1');
  auto rows = unseal(key, context_of(number, is_last), in.rest());
  if (!rows) return std::nullopt;
  return Part{*std::move(rows), is_last};
}

}  // namespace portico::backup
