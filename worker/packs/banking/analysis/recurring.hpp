#pragma once

#include "worker/packs/banking/ledger/query.hpp"

namespace portico::banking {

struct RecurringRequest {
  std::optional<Reference> account;
  std::optional<Flow> direction;
  std::int64_t months = 6;
  std::int64_t limit = 50;
  std::int64_t offset = 0;

  static constexpr Field fields[]{
      field<&RecurringRequest::account>("accountId", "Only this account: its id or IBAN."),
      field<&RecurringRequest::direction>("direction", "Only money coming in, or only money going out."),
      field<&RecurringRequest::months>("months",
                                       "How far to look back from each account's newest data. Yearly payments need 25.",
                                       {.min = 2, .max = 36}),
      field<&RecurringRequest::limit>("limit", "Most payments to return.", {.min = 1, .max = 250}),
      field<&RecurringRequest::offset>("offset", "How many to skip.", {.min = 0, .max = 1'000'000})};

  [[nodiscard]] Result<RawJson> run(Call& call) const;
};

}  // namespace portico::banking
