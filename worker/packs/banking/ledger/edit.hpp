#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "worker/packs/banking/ledger/ledger.hpp"

namespace portico::banking {

// Changes the ledger in slices, in memory that does not grow with the work. New blocks go straight to the host, where
// nothing refers to them yet. `publish` then puts the manifest into the store's transaction, so the change lands with
// that transaction or not at all. An edit must begin and end within one step, and a transaction has at most one.
class LedgerEdit {
 public:
  explicit LedgerEdit(Store& store);

  // The ledger as it was before the edit.
  [[nodiscard]] const Ledger& before() const { return before_; }

  // `change` may alter a transaction but for its id, and returns false to remove it. All rewrites come before the
  // first append, and each segment has at most one.
  void rewrite(std::size_t segment, const std::function<bool(std::uint32_t row, Transaction&)>& change);

  // In place of a rewrite, and far cheaper, when only categories change.
  void replace_keys(std::size_t segment, const KeyBlock& keys);

  // Returns the id that the transaction got.
  Id append(Transaction transaction);

  void publish();

 private:
  struct SegmentBuilder {
    KeyBlock keys;
    TextColumn::Builder text;
    Column::Builder details;
    Column::Builder versions;
    bool has_batches = false;
  };

  void erase_leftovers();
  void discard(const Segment& segment);
  void reopen_last_segment();
  void add_row(const Transaction& transaction);
  [[nodiscard]] Segment write_segment();
  [[nodiscard]] std::uint32_t party_number(const PartyView& party);
  void load_parties();
  void add_party(std::string_view encoded);
  [[nodiscard]] std::int64_t write_party_page();
  void discard_party_page(std::int64_t block);
  void blank_unused_parties();

  Store& store_;
  Ledger before_;
  Manifest manifest_;
  SegmentBuilder open_;
  bool appending_ = false;
  bool rewrote_ = false;
  // The keys of blocks.
  std::vector<std::string> discarded_;

  // By fingerprint; loaded on first use.
  std::optional<std::unordered_map<std::uint64_t, std::uint32_t>> party_numbers_;
  Column::Builder open_parties_;
  TextColumn::Builder open_party_text_;
};

}  // namespace portico::banking
