#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tests/worker/banking/analysis/bank.hpp"

// A generated year of invoices and payments, with the truth about each invoice. docs/analysis.md has the method.
namespace portico::banking::bank {

struct YearInvoice {
  std::size_t customer;
  int serial;
  Date date;
  std::int64_t gross;
  bool has_discount;
  bool is_paid = false;
  // How it was paid, to explain a failure.
  std::string story;
  // As an argument of match_invoices.
  std::string json;
};

struct Year {
  // By date.
  std::vector<YearInvoice> invoices;
  std::vector<Line> lines;
};

[[nodiscard]] Year generate_year(std::uint32_t seed);

}  // namespace portico::banking::bank
