#include "worker/packs/banking/analysis/forecast.hpp"

#include <algorithm>
#include <ranges>

#include "worker/packs/banking/analysis/page.hpp"
#include "worker/packs/banking/analysis/projection.hpp"

namespace portico::banking {
namespace {

namespace chrono = std::chrono;

constexpr int history_months = 6;
constexpr chrono::days furthest_start{366};

// A caller's amount, with the forecast that it belongs to.
struct Placed {
  Projection* projection;
  std::int64_t amount;
};

Result<Placed> place(std::vector<Projection>& all, Money amount, const std::optional<std::string>& code,
                     std::string_view argument) {
  auto found = all.begin();
  if (code) {
    found = std::ranges::find(all, TRY(to_currency(*code, concat(argument, ".currency"))), &Projection::currency);
    if (found == all.end())
      return fail(Code::invalid, argument, ".currency: none of the accounts is in ", *code, "; convert the amount");
  } else if (all.size() > 1) {
    return fail(Code::invalid, argument, ".currency: is required, since the accounts have several currencies");
  }
  return Placed{&*found, TRY(to_minor_units(amount, found->currency(), concat(argument, ".amount")))};
}

Result<std::vector<Projection>> project_accounts(const TransactionQuery& query, Date start, Date today,
                                                 bool irregular_income) {
  // Only what stays within the forecast's accounts is a transfer; the rest changes their sum.
  const auto habits = find_habits(query, query.accounts(), history_months);
  if (habits.empty()) return fail(Code::not_found, "there is no account to forecast; import a statement first");
  const Date newest = std::ranges::max(habits | std::views::transform(&Habits::as_of)).value_or(start);
  if (start < std::min(newest, today))
    return fail(Code::invalid, "startDate: there is data up to ", to_text(newest), "; start on or after that day");
  std::vector<Projection> all;
  for (std::size_t position = 0; position < habits.size(); ++position) {
    const Account& account = query.accounts()[position];
    auto found = std::ranges::find(all, currency_of(account), &Projection::currency);
    if (found == all.end()) found = all.emplace(found, currency_of(account), start);
    found->add_balance(account, habits[position]);
    // An account that fell silent long before the others is no longer in use.
    if (habits[position].as_of >= std::min(newest, start) - Projection::horizon)
      found->add_habits(habits[position], irregular_income);
  }
  return all;
}

Result<> add_given(const ForecastRequest& request, std::vector<Projection>& all) {
  for (std::size_t index = 0; index < request.open_invoices.size(); ++index) {
    const Receivable& invoice = request.open_invoices[index];
    const auto placed = TRY(place(all, invoice.amount, invoice.currency, concat("openInvoices[", index, ']')));
    placed.projection->add_receivable(placed.amount, invoice.due_date);
  }
  for (std::size_t index = 0; index < request.items.size(); ++index) {
    const PlannedItem& item = request.items[index];
    const auto placed = TRY(place(all, item.amount, item.currency, concat("items[", index, ']')));
    placed.projection->add_item(placed.amount, item.date);
  }
  if (!request.opening_balance) return {};
  if (all.size() > 1) return fail(Code::invalid, "openingBalance: the accounts have several currencies; add accountId");
  all.front().set_opening(TRY(to_minor_units(*request.opening_balance, all.front().currency(), "openingBalance")));
  return {};
}

}  // namespace

Result<RawJson> ForecastRequest::run(Call& call) const {
  constexpr std::string_view balances = "accounts:read";
  if (!opening_balance && !(call.caller.scopes.contains(balances) && call.caller.rights.contains(balances))) {
    return fail(Code::invalid, "openingBalance: is required, since reading the stored balances needs ", balances);
  }
  const Date today = chrono::floor<chrono::days>(call.store.now());
  if (start > today + furthest_start) return fail(Code::invalid, "startDate: must be at most a year from today");
  const auto query = TRY(TransactionQuery::open(call, {{.account = account}}));
  auto all = TRY(project_accounts(query, start.value_or(today), today, irregular_income));
  TRY(add_given(*this, all));

  const auto page = Page::of(all.size(), {offset, most_answer_bytes - 100},
                             [&](JsonWriter& out, std::size_t index) { all[index].write(out, today); });
  JsonWriter out;
  out.begin_object().member("startDate", start.value_or(today)).member("forecasts", page.items);
  return out.optional_member("nextOffset", page.next_offset).end_object().take_json();
}

}  // namespace portico::banking
