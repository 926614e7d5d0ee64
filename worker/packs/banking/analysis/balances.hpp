#pragma once

#include "worker/packs/banking/ledger/query.hpp"

namespace portico::banking {

enum class Interval : std::uint8_t { month, week, day };
constexpr auto choices(Interval) { return std::array{"month"sv, "week"sv, "day"sv}; }

struct BalanceRequest {
  std::optional<Reference> account;
  std::optional<Instant> start;
  std::optional<Instant> end;
  Interval interval = Interval::month;
  std::int64_t offset = 0;

  static constexpr Field fields[]{
      field<&BalanceRequest::account>("accountId", "Only this account: its id or IBAN."),
      field<&BalanceRequest::start>("startDate", "The first day. By default, up to 12 intervals before the last."),
      field<&BalanceRequest::end>("endDate", "The last day. By default, the last that each account has data for."),
      field<&BalanceRequest::interval>("interval", "The length of each period. Weeks start on Monday."),
      field<&BalanceRequest::offset>("offset", "How many accounts to skip.", {.min = 0, .max = 1000})};

  [[nodiscard]] Result<RawJson> run(Call& call) const;
};

}  // namespace portico::banking
