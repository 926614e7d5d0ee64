#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>

#include "shared/buffered_file.hpp"
#include "shared/store/spool.hpp"
#include "worker/packs/banking/import/accounts.hpp"
#include "worker/packs/banking/import/batches.hpp"
#include "worker/packs/banking/import/overlap.hpp"
#include "worker/packs/banking/import/periods.hpp"
#include "worker/packs/banking/import/warnings.hpp"

namespace portico::banking {

// Takes a file's statements, checks them, and sets their entries aside until the whole file is known to be good.
class Staging final : public StatementSink {
 public:
  // 25 MB in rows of 44 bytes. Banks' rows are longer.
  static constexpr std::size_t most_entries = 600'000;

  Staging(Host& host, ImportAccounts& accounts, Warnings& warnings)
      : accounts_(accounts), warnings_(warnings), spool_(host) {}

  [[nodiscard]] Result<> begin(Format format, const StatementAccount& account) override;
  [[nodiscard]] Result<> entry(const Entry& entry) override;
  [[nodiscard]] Result<> end(std::optional<Balance> opening, std::optional<Balance> closing) override;
  void next_member() override { ++member_; }
  void skip_pending() override { ++pending_; }
  void warn(std::string message) override { warnings_.add(message); }

  // Once the whole file is read: finds each entry's pairing, and turns a file that starts with the newest entry round.
  // Returns an entry that would double money, if there is one.
  [[nodiscard]] std::optional<Candidate> pair(Store& store);

  [[nodiscard]] Candidates& candidates() { return candidates_; }
  [[nodiscard]] PeriodLog& periods() { return periods_; }
  [[nodiscard]] std::int64_t pending() const { return pending_; }
  // The entry at a position in the file, with what its siblings add. Reading them in order is fastest.
  [[nodiscard]] Transaction load(std::uint32_t position);
  // What that entry says of the stored transaction that it pairs with.
  [[nodiscard]] Transaction load_revision(std::uint32_t position);
  // The batch that is listed under that position, if any.
  [[nodiscard]] const Batch* batch_at(std::uint32_t position) const;

 private:
  struct Statement {
    Format format{};
    StatementAccount named;
    // The account of the entry before, and the sum of the entries while they all have its currency.
    Id account_id = 0;
    Currency currency;
    std::optional<std::int64_t> sum = 0;
  };

  // An entry that tells of a new one in another format. Both are given by their positions.
  struct Sibling {
    std::uint32_t of;
    std::uint32_t position;
    Pairing pairing;

    friend auto operator<=>(const Sibling&, const Sibling&) = default;
  };

  [[nodiscard]] Transaction load_alone(std::uint32_t position);
  [[nodiscard]] Transaction load_parts(const Batch& batch);
  [[nodiscard]] Result<> use_account(Currency currency);
  void check_balances(const Balance& opening, const Balance& closing);
  void check_iban(std::string_view iban);

  ImportAccounts& accounts_;
  Warnings& warnings_;
  Spool spool_;
  BufferedFile staged_{spool_};
  std::deque<std::uint32_t> ends_;
  Candidates candidates_;
  Batches batches_;
  PeriodLog periods_;
  // Sorted.
  std::deque<Sibling> siblings_;
  Statement statement_;
  std::uint16_t member_ = 0;
  std::int64_t pending_ = 0;
  std::size_t bad_ibans_ = 0;
};

}  // namespace portico::banking
