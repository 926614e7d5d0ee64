#include "worker/packs/banking/analysis/projection.hpp"

#include <algorithm>

namespace portico::banking {
namespace {

using std::chrono::days;

constexpr days usual_delay{7};
constexpr days cautious_delay{14};
constexpr days fresh_data{7};
// By outlook.
constexpr int income_percent[]{100, 80};
constexpr int spending_percent[]{100, 110};
// A few days of history are spread over at least this many, so that one payment does not become a weekly one.
constexpr std::int64_t least_average_days = 28;
constexpr std::int64_t enough_history_days = 84;

}  // namespace

Projection::Week* Projection::week_of(Outlook outlook, Date date) {
  const auto week = std::max(date - start_, days(0)).count() / 7;
  return week < weeks ? &cases_[outlook].ahead[static_cast<std::size_t>(week)] : nullptr;
}

void Projection::add_balance(const Account& account, const Habits& habits) {
  if (account.balance) {
    balance_ += account.balance->minor + habits.since_balance;
  } else {
    ++accounts_without_balance_;
  }
  if (habits.as_of) oldest_data_ = std::min(*habits.as_of, oldest_data_.value_or(*habits.as_of));
}

void Projection::add_habits(const Habits& habits, bool with_irregular_income) {
  has_short_history_ |= habits.days > 0 && habits.days < enough_history_days;
  for (const Series& series : habits.series) {
    if (series.active && !series.is_transfer) add_series(series, *habits.as_of);
  }
  add_irregular(habits, with_irregular_income);
}

void Projection::add_series(const Series& series, Date as_of) {
  for (int turn = 1;; ++turn) {
    // One that is late is still to come.
    const Date date = std::max(series.rhythm->after(series.last_due, turn), as_of + days(1));
    if (!week_of(normal, date)) return;
    if (date < start_ && !can_bridge(as_of)) continue;
    for (const Outlook outlook : {normal, cautious})
      (date < start_ ? cases_[outlook].unseen : *week_of(outlook, date)).recurring += series.amount;
  }
}

void Projection::add_irregular(const Habits& habits, bool with_income) {
  const Sum history_days = std::max(habits.days, least_average_days);
  const auto unseen_days = std::max((start_ - *habits.as_of).count() - 1, days::rep{0});
  for (const Outlook outlook : {normal, cautious}) {
    const auto add = [&](Week& week, Sum length) {
      const auto share = [&](Sum sum, int percent) {
        return divide_rounded(sum * length * percent, history_days * 100);
      };
      if (with_income) week.irregular_in += share(habits.other_in, income_percent[outlook]);
      week.irregular_out += share(habits.other_out, spending_percent[outlook]);
    };
    if (can_bridge(*habits.as_of)) add(cases_[outlook].unseen, unseen_days);
    for (Week& week : cases_[outlook].ahead) add(week, 7);
  }
}

void Projection::add_receivable(std::int64_t amount, Date due_date) {
  const Date expected = std::max(due_date + usual_delay, start_);
  if (Week* week = week_of(cautious, expected + cautious_delay)) week->receivables += amount;
  if (Week* week = week_of(normal, expected)) {
    week->receivables += amount;
  } else {
    ++beyond_horizon_;
  }
}

void Projection::add_item(std::int64_t amount, Date date) {
  if (!week_of(normal, date)) {
    ++beyond_horizon_;
    return;
  }
  for (const Outlook outlook : {normal, cautious}) week_of(outlook, date)->items += amount;
}

void Projection::write(JsonWriter& out, Date today) const {
  out.begin_object().member("currency", currency_.code()).member("balance", amount(given_opening_.value_or(balance_)));
  if (oldest_data_)
    out.member("dataAsOf", *oldest_data_).member("dataAgeDays", std::max(today - *oldest_data_, days(0)).count());
  write_case(out.key("normal"), cases_[normal]);
  write_case(out.key("cautious"), cases_[cautious]);
  out.array_member("warnings", warnings(today)).end_object();
}

void Projection::write_case(JsonWriter& out, const Case& outlook) const {
  Sum balance = given_opening_.value_or(balance_ + outlook.unseen.net());
  out.begin_object().member("opening", amount(balance)).key("weeks").begin_array();
  std::array<Sum, weeks> closings{};
  const auto write_week = [&](std::ptrdiff_t index) {
    out.begin_object().member("week", index + 1).member("startDate", start_ + days(7 * index));
    out.member("closing", amount(closings[index]));
  };
  for (int index = 0; index < weeks; ++index) {
    const Week& week = outlook.ahead[index];
    closings[index] = balance += week.net();
    write_week(index);
    out.member("recurring", amount(week.recurring)).member("receivables", amount(week.receivables));
    out.member("items", amount(week.items)).member("irregularIn", amount(week.irregular_in));
    out.member("irregularOut", amount(week.irregular_out)).end_object();
  }
  out.end_array().key("lowest");
  write_week(std::ranges::min_element(closings) - closings.begin());
  out.end_object().end_object();
}

std::vector<std::string> Projection::warnings(Date today) const {
  std::vector<std::string> all;
  if (accounts_without_balance_ > 0 && !given_opening_) {
    all.push_back(concat("no balance is known for ", accounts_without_balance_,
                         " of the accounts, which count as 0; give openingBalance"));
  }
  if (oldest_data_ && today - *oldest_data_ > fresh_data) {
    all.push_back(concat("an account's data ends on ", to_text(*oldest_data_), ", so what happened since is ",
                         can_bridge(*oldest_data_) ? "estimated" : "left out", "; import newer statements"));
  }
  if (has_short_history_) all.emplace_back("an account has under 12 weeks of history, so its averages are weak");
  const auto& ahead = cases_[normal].ahead;
  if (ahead.front().irregular_in > 0 &&
      std::ranges::any_of(ahead, [](const Week& week) { return week.receivables > 0; })) {
    all.emplace_back(
        "irregularIn is the average of past income, paid invoices included, and comes on top of openInvoices; set "
        "irregularIncome to false if that counts sales twice");
  }
  if (beyond_horizon_ > 0)
    all.push_back(concat("after week 13, and left out: ", beyond_horizon_, " of the invoices and items"));
  return all;
}

}  // namespace portico::banking
