#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "worker/packs/banking/formats/csv/rows.hpp"
#include "worker/packs/banking/formats/csv/spelling.hpp"

namespace portico::banking::csv {

// A value's text and place, for messages.
struct Cell {
  std::string_view text;
  std::string_view column;
  std::size_t line = 0;

  [[nodiscard]] static Cell of(const Rows& rows, Role role) {
    return {rows[role], rows.columns().title(role), rows.row().line};
  }
};

struct Amount {
  std::int64_t minor = 0;
  Currency currency;
};

// How a file writes dates, amounts and signs, learnt from all of its rows. What they leave open is an error.
class Conventions {
 public:
  [[nodiscard]] static Result<Conventions> survey(Rows rows);

  [[nodiscard]] Result<Date> date(Cell cell, const CsvMapping& mapping) const;
  // In `currency`, unless the cell names its own.
  [[nodiscard]] Result<Amount> amount(Cell cell, Currency currency, const CsvMapping& mapping) const;
  // Of the current entry; incoming is positive.
  [[nodiscard]] Result<Amount> signed_amount(const Rows& rows, Currency currency) const;

  // Nothing in the file tells outgoing from incoming.
  [[nodiscard]] bool lacks_signs() const { return amounts_ > 0 && negative_amounts_ == 0 && !sign_column_; }

 private:
  void learn_entry(const Rows& rows);
  void learn_sign_words(const Rows& rows);
  std::optional<WrittenAmount> learn_amount(std::string_view text);
  void learn_date(Cell cell, const CsvMapping& mapping);
  [[nodiscard]] Result<Amount> debit_and_credit(const Rows& rows, Currency currency) const;

  // For each DateOrder, the first line that it cannot read.
  std::array<std::optional<std::size_t>, 3> ruled_out_;
  // For each DecimalMark, whether an amount proves it.
  std::array<bool, 2> marks_{};
  std::size_t amounts_ = 0;
  std::size_t negative_amounts_ = 0;
  // Debits written without a minus, less those written with one.
  std::int64_t unsigned_debits_ = 0;
  // For each column, the entries in which it says `S`, `H` or the like.
  std::vector<std::size_t> sign_words_;
  std::optional<std::size_t> sign_column_;
};

}  // namespace portico::banking::csv
