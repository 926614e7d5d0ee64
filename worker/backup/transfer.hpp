#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "shared/schema/field.hpp"
#include "shared/store/key.hpp"
#include "shared/text/concat.hpp"

namespace portico::backup {

enum class Phase : std::uint8_t { exporting, staging, staged, replacing };
constexpr auto choices(Phase) { return std::array{"exporting"sv, "staging"sv, "staged"sv, "replacing"sv}; }

// What a restore does about users, keys and the other records of who may come in.
enum class Doors : std::uint8_t { stay, come_without_credentials, come_whole };
constexpr auto choices(Doors) { return std::array{"stay"sv, "come_without_credentials"sv, "come_whole"sv}; }

inline constexpr std::string_view scratch_prefix = "backup/scratch/";

// The tenant's one export or restore that is under way.
struct Transfer {
  Phase phase = Phase::exporting;
  std::int64_t id = 0;
  Instant expires_at;
  // The file's key, under PORTICO_SECRET.
  std::string sealed_key;
  std::int64_t next_part = 1;
  // The key from which to go on reading, checking or clearing; and where an export's last part began, to repeat it.
  std::string cursor;
  std::string last_cursor;

  Doors doors = Doors::stay;
  std::int64_t parts = 0;
  // The secret of the file's tenant, as the tenant's row is to hold it.
  std::string wrapped_secret;
  Instant exported_at;
  std::string restored_by;

  static constexpr std::string_view key = "backup/transfer";
  static constexpr Field fields[]{secret<&Transfer::phase>("phase"),
                                  secret<&Transfer::id>("id"),
                                  secret<&Transfer::expires_at>("expiresAt"),
                                  secret<&Transfer::sealed_key>("sealedKey"),
                                  secret<&Transfer::next_part>("nextPart"),
                                  secret<&Transfer::cursor>("cursor"),
                                  secret<&Transfer::last_cursor>("lastCursor"),
                                  secret<&Transfer::doors>("doors"),
                                  secret<&Transfer::parts>("parts"),
                                  secret<&Transfer::wrapped_secret>("wrappedSecret"),
                                  secret<&Transfer::exported_at>("exportedAt"),
                                  secret<&Transfer::restored_by>("restoredBy")};

  // Its own rows start with this.
  [[nodiscard]] std::string scratch() const { return concat(scratch_prefix, key_part(id), '/'); }
};

}  // namespace portico::backup
