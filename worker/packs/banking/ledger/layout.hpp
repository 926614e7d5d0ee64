#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/bytes.hpp"
#include "shared/store/record.hpp"
#include "worker/packs/banking/formats/statement.hpp"

// How transactions are stored. They lie in id order in segments of up to 1,024, and a segment is these blocks:
//
//   keys      32 bytes a transaction: all that filters and sorting need
//   text      folded purposes and references: all that search needs
//   details   the rest, read only for the transactions in an answer
//   versions  what each format said of a payment that came in several; read only by imports and their undo
//
// What repeats from payment to payment is stored once, as a party, in pages of two blocks: details and text.
// Blocks never change. The manifest names the current ones, so writing it publishes any amount of work at once.
namespace portico::banking {

// The id of the transaction with serial number 0. Ids exceed 32 bits from the start, so no client relies on less.
inline constexpr Id first_transaction_id = 5'000'000'001;
inline constexpr std::size_t segment_rows = 1024;
inline constexpr std::size_t page_parties = 512;

[[nodiscard]] inline std::int32_t day_number(Date date) {
  return static_cast<std::int32_t>(date.time_since_epoch().count());
}
[[nodiscard]] inline Date date_of(std::int64_t day) { return Date(std::chrono::days(static_cast<int>(day))); }

// Who chose a transaction's category. Stored: append only.
enum class Chooser : std::uint8_t {
  // Also where no rule fits, and there is no category.
  rules,
  // It came with the data, and stays until a rule fits.
  source,
  // Rules leave it alone.
  person,
};

struct Keys {
  // Minor units of the account's currency.
  std::int64_t amount;
  std::uint32_t serial;
  std::uint32_t party;
  std::int32_t booking_day;
  std::int32_t value_day;
  std::uint16_t account;
  // 0 for none.
  std::uint16_t category;
  // Points into the segment's import times.
  std::uint16_t import;
  Format format;
  Chooser chooser;

  [[nodiscard]] Id id() const { return first_transaction_id + serial; }
};
static_assert(sizeof(Keys) == 32 && std::has_unique_object_representations_v<Keys>,
              "it is stored as it lies in memory");

struct KeyBlock {
  std::vector<Keys> rows;
  std::vector<Instant> import_times;
  // Made by `decode`: each row's party once more, since a search for names reads nothing else of most rows.
  std::vector<std::uint32_t> parties;

  [[nodiscard]] std::size_t size_in_bytes() const {
    return std::span(rows).size_bytes() + std::span(parties).size_bytes();
  }
  [[nodiscard]] std::string encode() const;
  [[nodiscard]] static std::optional<KeyBlock> decode(std::string_view bytes);
};

// The views point into a block.
struct PartyView {
  std::string_view iban, name, bic, bank_name, creditor_id, mandate_reference, ultimate_name, type;

  [[nodiscard]] static PartyView of(const Counterpart& counterpart, std::string_view type);
  [[nodiscard]] std::string encode() const;
  [[nodiscard]] static PartyView decode(std::string_view bytes);
  [[nodiscard]] static std::string_view iban_in(std::string_view bytes) { return ByteReader(bytes).text(); }
};

struct DetailsView {
  // Of the entry as it was first imported. It stays when a later file adds details.
  std::uint64_t identity = 0;
  std::string_view purpose, end_to_end_reference, customer_reference, sepa_purpose_code;
  std::optional<ForeignAmount> original;
  bool reversal = false;
  std::optional<PayPalDetails> paypal;
  std::size_t part_count = 0;
  std::string_view encoded_parts;

  // Leaves out `details.type`, which belongs to the party.
  [[nodiscard]] static std::string encode(std::uint64_t identity, const Details& details);
  [[nodiscard]] static DetailsView decode(std::string_view bytes);
  // Takes the next part off `encoded_parts`.
  [[nodiscard]] Part take_part();
};

[[nodiscard]] inline std::array<std::string_view, 3> searched_texts(const Part& part) {
  return {part.name, part.purpose, part.end_to_end_reference};
}

// A payment as one format worded it.
struct Version {
  Format format{};
  // It was paired by date and amount among several, and so adds nothing to the others.
  bool doubtful = false;
  std::uint64_t identity = 0;
  Counterpart counterpart;
  Details details;
};

[[nodiscard]] std::string encode_versions(std::span<const Version> versions);
[[nodiscard]] std::vector<Version> decode_versions(std::string_view bytes);

// A transaction outside the packed layout, for the work that changes them.
struct Transaction {
  // Given by the ledger.
  Id id = 0;
  Id account_id = 0;
  Id category_id = 0;
  Date booking_date;
  Date value_date;
  Instant import_time;
  std::int64_t amount = 0;
  Format format = Format::camt053;
  std::uint64_t identity = 0;
  Counterpart counterpart;
  Details details;
  Chooser chooser = Chooser::rules;
  // Empty while only one format has told of it.
  std::vector<Version> versions;

  [[nodiscard]] static Transaction from(const Keys& keys, Instant import_time, const PartyView& party,
                                        DetailsView details);
  // Without `party` and `import`, which depend on where it is stored.
  [[nodiscard]] Keys keys() const;
};

// Bounds let a filter pass over a segment without reading it.
struct Segment {
  std::int64_t block = 0;
  std::int64_t rows = 0;
  std::int64_t first_serial = 0;
  Date first_booking, last_booking;
  Date first_value, last_value;
  Instant first_import, last_import;
  // The keys have a number of their own, so that a change of categories writes nothing else.
  std::int64_t keys_block = 0;
  bool has_versions = false;
  bool has_batches = false;
};

struct Manifest {
  static constexpr std::string_view key = "bank/manifest";

  // Blocks from this number on are left over from interrupted work.
  std::int64_t next_block = 1;
  std::int64_t next_serial = 0;
  std::int64_t parties = 0;
  std::vector<Segment> segments;
  std::vector<std::int64_t> party_pages;

  [[nodiscard]] std::string encode() const;
  [[nodiscard]] static std::optional<Manifest> decode(std::string_view bytes);
};

inline constexpr std::string_view blocks_prefix = "bank/block/";
enum class Aspect : char { keys = 'k', text = 't', details = 'd', versions = 'v' };
[[nodiscard]] std::string block_key(std::int64_t block, Aspect aspect);

}  // namespace portico::banking
