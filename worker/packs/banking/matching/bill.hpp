#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "worker/packs/banking/matching/names.hpp"
#include "worker/packs/banking/matching/request.hpp"

namespace portico::banking {

// An invoice, checked and ready to be compared. Amounts are minor units.
struct Bill {
  // Where it stands in the request.
  std::size_t position = 0;
  // Folded: the whole number, and its last run of digits.
  std::string number;
  std::string serial;
  Date date;
  Currency currency;
  std::int64_t gross = 0;
  // 0.01 of the currency.
  std::int64_t tolerance = 0;
  std::optional<std::int64_t> discounted;
  Date discount_until = Date::max();
  std::string iban;
  PartyName customer;

  // Customers pay on delivery, a little before the invoice is written.
  [[nodiscard]] Date earliest_payment() const { return date - std::chrono::days(3); }
  [[nodiscard]] std::optional<std::int64_t> discounted_on(Date day) const {
    return day <= discount_until ? discounted : std::nullopt;
  }
};

// Oldest first. Errors name the invoice's position.
[[nodiscard]] Result<std::vector<Bill>> prepare_bills(std::span<const GivenInvoice> invoices, Currency by_default);

}  // namespace portico::banking
