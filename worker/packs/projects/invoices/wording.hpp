#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "worker/packs/projects/invoices/invoice.hpp"

namespace portico::projects {

// Words, dates and numbers as an invoice's reader writes them.
struct Wording {
  Locale language;

  [[nodiscard]] std::string_view operator()(std::string_view german, std::string_view english) const {
    return language == Locale::de ? german : english;
  }
  [[nodiscard]] std::string date(Date day) const;
  [[nodiscard]] std::string period(const ServicePeriod& period) const;
  // Without trailing zeros.
  [[nodiscard]] std::string quantity(Money number) const;
  [[nodiscard]] std::string amount(std::int64_t cents, std::string_view currency) const;
  // Such as `Rechnung RE-2027-0001`.
  [[nodiscard]] std::string title(const Invoice& invoice) const;
};

}  // namespace portico::projects
