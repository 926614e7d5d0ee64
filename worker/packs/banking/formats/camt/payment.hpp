#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "shared/result.hpp"
#include "shared/xml/element.hpp"
#include "worker/packs/banking/formats/camt/elements.hpp"
#include "worker/packs/banking/formats/statement.hpp"

namespace portico::banking::camt {

// What an entry says before its details, and they depend on.
struct Booking {
  const StatementAccount* account = nullptr;
  Currency currency;
  Direction direction = Direction::credit;
  bool reversal = false;
};

// One `TxDtls`.
struct Payment {
  // Signed, in the entry's currency.
  std::optional<std::int64_t> amount;
  Counterpart counterpart;
  Details details;
};

[[nodiscard]] Result<Payment> read_payment(XmlElement element, std::size_t line, const Booking& booking);

// The amount in an `AmtDtls` that is in another currency than the entry.
[[nodiscard]] std::optional<ForeignAmount> original_amount(XmlElement amounts, const Booking& booking);

// A `BkTxCd` as `PMNT/RCDT/ESCT`, or else the bank's own code.
[[nodiscard]] std::string transaction_code(XmlElement element);

}  // namespace portico::banking::camt
