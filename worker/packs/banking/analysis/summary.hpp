#pragma once

#include "worker/packs/banking/ledger/query.hpp"

namespace portico::banking {

enum class GroupBy : std::uint8_t { month, category, counterpart, account };
constexpr auto choices(GroupBy) { return std::array{"month"sv, "category"sv, "counterpart"sv, "account"sv}; }

struct SummaryRequest : TransactionFilter {
  using Base = TransactionFilter;
  GroupBy group_by = GroupBy::month;
  std::int64_t limit = 50;
  std::int64_t offset = 0;

  static constexpr Field fields[]{
      field<&SummaryRequest::group_by>("groupBy", "Months come in order; other groups largest first."),
      field<&SummaryRequest::limit>("limit", "Most groups to return. Totals cover all.", {.min = 1, .max = 250}),
      field<&SummaryRequest::offset>("offset", "How many groups to skip.", {.min = 0, .max = 1'000'000})};

  [[nodiscard]] Result<RawJson> run(Call& call) const;
};

}  // namespace portico::banking
