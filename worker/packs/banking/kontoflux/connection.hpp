#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/store/record.hpp"
#include "worker/packs/banking/kontoflux/api.hpp"
#include "worker/services/context.hpp"

namespace portico::banking::kontoflux {

// The lists that a sync reads, in order. The names are their paths.
enum class List : std::uint8_t { accounts, categories, transactions };
constexpr auto choices(List) { return std::array{"accounts"sv, "categories"sv, "transactions"sv}; }

// How far a sync has come.
struct Progress {
  Instant started_at;
  List list = List::accounts;
  std::int64_t offset = 0;
  // The highest transaction id so far, or a fingerprint of the page before in the other lists.
  std::int64_t mark = 0;
  // Only getting past this offset counts as a recovery.
  std::int64_t furthest = 0;

  static constexpr Field fields[]{computed<&Progress::started_at>("startedAt"), computed<&Progress::list>("reading"),
                                  computed<&Progress::offset>("offset"), secret<&Progress::mark>("mark"),
                                  secret<&Progress::furthest>("furthest")};
};

struct Failure {
  Instant at;
  std::string message;
  std::int64_t in_a_row = 0;
  // From Retry-After.
  std::optional<Instant> not_before;

  static constexpr Field fields[]{computed<&Failure::at>("at"), computed<&Failure::message>("message"),
                                  computed<&Failure::in_a_row>("inARow"), computed<&Failure::not_before>("notBefore")};
};

struct Rejection {
  // Such as `transaction 7054453667`.
  std::string row;
  std::string reason;

  static constexpr Field fields[]{computed<&Rejection::row>("row"), computed<&Rejection::reason>("reason")};
};

struct IdPair {
  Id theirs = 0;
  Id ours = 0;

  static constexpr Field fields[]{computed<&IdPair::theirs>("theirs"), computed<&IdPair::ours>("ours")};
};

// A tenant's one Kontoflux workspace. It outlives a disconnect, without the key, so that connecting again goes on
// where it stopped.
struct Connection {
  static constexpr std::size_t most_reported = 100;

  std::optional<std::string> workspace;
  std::optional<std::string> base_url;
  // Empty while disconnected.
  std::string sealed_key;
  // All that it delivers is one import.
  std::optional<Id> import_id;
  std::vector<IdPair> accounts;
  std::vector<IdPair> categories;

  std::optional<Progress> progress;
  // When the last complete sync began. Empty if the next one must read everything.
  std::optional<Instant> complete_until;
  std::optional<Instant> last_success;
  std::optional<Failure> last_error;
  // A row stays here until it has been read well.
  std::vector<Rejection> rejected;
  bool more_rejected = false;
  // The latest that were paired with a file's transactions by date and amount alone.
  std::vector<Id> doubtful;
  // How many transactions Kontoflux no longer lists, and the first of them.
  std::int64_t deleted_count = 0;
  std::vector<Id> deleted;

  static constexpr std::string_view key = "bank/kontoflux";
  static constexpr Field fields[]{computed<&Connection::workspace>("workspaceId"),
                                  computed<&Connection::base_url>("baseUrl"),
                                  secret<&Connection::sealed_key>("sealedKey"),
                                  computed<&Connection::import_id>("importId"),
                                  secret<&Connection::accounts>("accounts"),
                                  secret<&Connection::categories>("categories"),
                                  computed<&Connection::progress>("progress"),
                                  secret<&Connection::complete_until>("completeUntil"),
                                  computed<&Connection::last_success>("lastSuccessAt"),
                                  computed<&Connection::last_error>("lastError"),
                                  computed<&Connection::rejected>("rejected"),
                                  computed<&Connection::more_rejected>("moreRejected"),
                                  computed<&Connection::doubtful>("doubtfulTransactionIds"),
                                  computed<&Connection::deleted_count>("deletedCount"),
                                  computed<&Connection::deleted>("deletedTransactionIds")};

  [[nodiscard]] bool is_connected() const { return !sealed_key.empty(); }
  [[nodiscard]] Result<> set_access(const Context& context, const Access& access);
  // Fails while disconnected.
  [[nodiscard]] Result<Access> access(const Context& context) const;

  // Notes how reading a row went.
  void report(std::string row, const Result<>& outcome);
};

// Forgets the workspace, and which transactions came from it. The transactions stay.
void forget_connection(Store& store);

// Before an import is undone: refuses if the next sync would bring it back.
[[nodiscard]] Result<> release_import(Store& store, Id import_id);

}  // namespace portico::banking::kontoflux
