#include "worker/packs/banking/analysis/recurring.hpp"

#include <algorithm>

#include "shared/sort.hpp"
#include "worker/packs/banking/analysis/counterparts.hpp"
#include "worker/packs/banking/analysis/habits.hpp"
#include "worker/packs/banking/analysis/page.hpp"

namespace portico::banking {
namespace {

void write_series(JsonWriter& out, const TransactionQuery& query, const Series& series) {
  const auto last = query.ledger().at(series.last_place);
  const Account& account = query.account_of(last.keys);
  const auto money = [&](std::int64_t minor) { return Money{minor, account.decimals()}; };
  write_counterpart(out.begin_object(), last.party);
  out.optional_member("purpose", shortened(last.details.purpose)).member("accountId", account.id);
  out.member("amount", money(series.amount)).member("currency", account.currency);
  if (series.lowest != series.highest)
    out.member("lowest", money(series.lowest)).member("highest", money(series.highest));
  out.member("interval", series.rhythm->name).member("count", series.count);
  out.member("firstDate", series.first).member("lastDate", series.last).member("active", series.active);
  if (series.active) out.member("nextDate", series.rhythm->after(series.last_due, 1));
  if (series.is_transfer) out.member("transfer", true);
  out.member("lastTransactionId", last.keys.id()).end_object();
}

}  // namespace

Result<RawJson> RecurringRequest::run(Call& call) const {
  const auto query = TRY(TransactionQuery::open(call, {{.account = account}}));
  const auto habits = find_habits(query, visible_accounts(call), static_cast<int>(months));
  std::vector<std::pair<Currency, const Series*>> found;
  for (std::size_t position = 0; position < habits.size(); ++position) {
    for (const Series& series : habits[position].series) {
      if (!direction || (direction == Flow::in) == (series.amount > 0))
        found.emplace_back(currency_of(query.accounts()[position]), &series);
    }
  }
  sort_by(found, [](const auto& entry) {
    const auto& [currency, series] = entry;
    return std::tuple(!series->active, currency, -size_of(series->amount), series->last_place);
  });

  const auto page = Page::of(found.size(), {offset, most_answer_bytes - 100, limit},
                             [&](JsonWriter& out, std::size_t at) { write_series(out, query, *found[at].second); });
  JsonWriter out;
  out.begin_object().member("count", found.size()).member("payments", page.items);
  return out.optional_member("nextOffset", page.next_offset).end_object().take_json();
}

}  // namespace portico::banking
