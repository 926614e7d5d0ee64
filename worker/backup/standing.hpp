#pragma once

#include <optional>
#include <string>
#include <string_view>

// What kind of row a key names, as far as a restore must know. Packs' rows go by their names.
namespace portico::backup {

[[nodiscard]] bool is_counter(std::string_view key);
// Keys, tokens, sessions and links that let their holder in.
[[nodiscard]] bool is_credential(std::string_view key);
// What a tenant does not take back from its own past: who may come in, where data goes out, and what has happened.
[[nodiscard]] bool outlasts_restore(std::string_view key);

// This row must go back in time with the ledger, since it says how far the bank feed has come. Its key must not.
inline constexpr std::string_view bank_feed_key = "bank/kontoflux";
// The row from the file; disconnected, unless the row that it replaces has the same key.
[[nodiscard]] std::string without_revoked_key(std::string_view row, const std::optional<std::string>& replaced);

}  // namespace portico::backup
