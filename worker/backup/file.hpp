#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "shared/host.hpp"
#include "shared/result.hpp"
#include "shared/schema/field.hpp"

// A backup file is a series of parts. Each starts with its size (four bytes, little-endian, counting these) and a byte
// that is 1 in the last. Part 0 goes on with a signature, a salt and the sealed Label; each other with sealed rows, in
// the order of their keys. A part is sealed together with its number and that byte, so none can go missing or move.
namespace portico::backup {

inline constexpr std::size_t part_head_bytes = 5;
inline constexpr std::size_t most_part_bytes = std::size_t{4} * 1024 * 1024;

struct Label {
  std::int64_t format = 0;
  Instant exported_at;
  std::string tenant_secret;
  // Tells the tenant that made it from those that were restored from its backups, which share its secret.
  std::string origin;

  static constexpr Field fields[]{computed<&Label::format>("format"), computed<&Label::exported_at>("exportedAt"),
                                  secret<&Label::tenant_secret>("tenantSecret"), computed<&Label::origin>("origin")};
};

struct Opening {
  std::string key;
  Label label;
};

struct FirstPart {
  std::string key;
  std::string bytes;
};

struct Part {
  // Keys and values, each led by its length.
  std::string rows;
  bool is_last = false;
};

[[nodiscard]] FirstPart seal_first_part(Host& host, std::string_view passphrase, const Label& label);
[[nodiscard]] Result<Opening> open_first_part(std::string_view passphrase, std::string_view bytes);

[[nodiscard]] std::string seal_part(Host& host, std::string_view key, std::int64_t number, const Part& part);
[[nodiscard]] std::optional<Part> open_part(std::string_view key, std::int64_t number, std::string_view bytes);

}  // namespace portico::backup
