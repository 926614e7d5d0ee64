#include "worker/packs/banking/analysis/habits.hpp"

#include <algorithm>
#include <ranges>
#include <span>

#include "shared/sort.hpp"
#include "worker/packs/banking/analysis/calendar.hpp"
#include "worker/packs/banking/analysis/counterparts.hpp"
#include "worker/packs/banking/ledger/segments.hpp"

namespace portico::banking {
namespace {

namespace chrono = std::chrono;

constexpr Rhythm rhythms[]{{"weekly", 7, 0, 2},       {"fortnightly", 14, 0, 3}, {"monthly", 0, 1, 5},
                           {"four_weekly", 28, 0, 2}, {"two_monthly", 0, 2, 5},  {"quarterly", 0, 3, 7},
                           {"half_yearly", 0, 6, 10}, {"yearly", 0, 12, 10}};

struct Payment {
  std::int64_t amount;
  Date date;
  Place place;
  std::uint32_t identity;
  std::uint32_t label;
  bool is_transfer;
  bool in_series = false;
};
using Payments = std::vector<Payment*>;

// Most steps are one interval long, and the shifts do not add up to a drift. Others may skip a turn, or be extras.
bool keeps(const Rhythm& rhythm, const Payments& payments) {
  std::int64_t regular = 0;
  std::int64_t drift = 0;
  for (std::size_t i = 1; i < payments.size(); ++i) {
    const auto shift = (payments[i]->date - rhythm.after(payments[i - 1]->date, 1)).count();
    if (size_of(shift) > rhythm.tolerance) continue;
    ++regular;
    drift += shift;
  }
  const auto irregular = std::ssize(payments) - 1 - regular;
  // Six months hold only two quarterly payments, which then must be equal.
  const bool two_will_do = rhythm.months >= 3 && payments.front()->amount == payments.back()->amount;
  return regular >= (two_will_do ? 1 : 2) && regular >= 3 * irregular &&
         size_of(drift) <= rhythm.tolerance * (1 + irregular);
}

// Payments are moved by weekends, so the usual day of the month predicts better than the last one.
Date last_due(const Rhythm& rhythm, const Payments& payments) {
  const Date last = payments.back()->date;
  std::vector<Date> projected;
  for (int back = 0; back < std::min<std::int64_t>(std::ssize(payments), 5); ++back) {
    const Date date = rhythm.after(payments[payments.size() - 1 - back]->date, back);
    if (size_of((date - last).count()) <= rhythm.tolerance) projected.push_back(date);
  }
  sort_by(projected);
  return projected[(projected.size() - 1) / 2];
}

class SeriesFinder {
 public:
  explicit SeriesFinder(Habits& habits) : habits_(habits) {}

  // Looks at each party's payments in one direction that are in no series yet.
  void search(std::span<Payment> all, std::uint32_t Payment::* party) {
    Payments open;
    for (Payment& payment : all) {
      if (!payment.in_series && payment.*party != 0) open.push_back(&payment);
    }
    const auto side = [party](const Payment* payment) { return std::pair(payment->*party, payment->amount < 0); };
    sort_by(open, [&](const Payment* payment) { return std::pair(side(payment), size_of(payment->amount)); });
    for (const auto group : open | std::views::chunk_by([&](auto* a, auto* b) { return side(a) == side(b); }))
      search_party(group);
  }

 private:
  // `by_size` is sorted. Its amounts are taken in bands, each within 10% of its middle.
  void search_party(std::span<Payment*> by_size) {
    for (auto rest = by_size; !rest.empty();) {
      const auto least = size_of(rest.front()->amount);
      const auto fits = [least](const Payment* payment) { return size_of(payment->amount) * 9 <= least * 11; };
      const auto band = rest.first(static_cast<std::size_t>(std::ranges::partition_point(rest, fits) - rest.begin()));
      rest = rest.subspan(band.size());
      // Among many purchases in one shop, a few similar ones fall into step by chance.
      if (band.size() * 3 >= by_size.size() && take(band)) continue;
      for (const auto equal : band | std::views::chunk_by([](auto* a, auto* b) { return a->amount == b->amount; })) {
        if (equal.size() > 2 || by_size.size() <= 12) take(equal);
      }
    }
  }

  bool take(std::span<Payment*> similar) {
    if (similar.size() < 2) return false;
    Payments payments(similar.begin(), similar.end());
    sort_by(payments, [](const Payment* payment) { return std::pair(payment->date, payment->place); });
    if (const auto* rhythm = rhythm_of(payments)) {
      add(*rhythm, payments);
      return true;
    }
    // Two contracts at one price take turns.
    Payments turns[2];
    for (std::size_t i = 0; i < payments.size(); ++i) turns[i % 2].push_back(payments[i]);
    const auto* rhythm = turns[1].size() > 2 ? rhythm_of(turns[0]) : nullptr;
    if (!rhythm || rhythm != rhythm_of(turns[1])) return false;
    for (const Payments& turn : turns) add(*rhythm, turn);
    return true;
  }

  static const Rhythm* rhythm_of(const Payments& payments) {
    const auto* found = std::ranges::find_if(rhythms, [&](const Rhythm& rhythm) { return keeps(rhythm, payments); });
    return found == std::end(rhythms) ? nullptr : found;
  }

  void add(const Rhythm& rhythm, const Payments& payments) {
    const Payment& last = *payments.back();
    const auto [lowest, highest] = std::ranges::minmax(payments, {}, &Payment::amount);
    Sum total = 0;
    for (Payment* payment : payments) {
      payment->in_series = true;
      total += payment->amount;
    }
    // A price that was charged twice running is the current one.
    const bool is_fixed = last.amount == payments[payments.size() - 2]->amount;
    const Date due = last_due(rhythm, payments);
    habits_.series.push_back(
        {.rhythm = &rhythm,
         .count = std::ssize(payments),
         .first = payments.front()->date,
         .last = last.date,
         .last_due = due,
         .last_place = last.place,
         .amount = is_fixed ? last.amount : static_cast<std::int64_t>(divide_rounded(total, std::ssize(payments))),
         .lowest = lowest->amount,
         .highest = highest->amount,
         .is_transfer = last.is_transfer,
         .active = *habits_.as_of <= rhythm.after(due, 1) + chrono::days(3 * rhythm.tolerance)});
  }

  Habits& habits_;
};

// Sets `as_of` and `since_balance`, and gives each account's first booking date.
std::vector<Date> survey(const TransactionQuery& query, std::vector<Habits>& all) {
  std::vector<Date> first_booking(all.size(), Date::max());
  query.for_each([&](Place, const Keys& row) {
    const auto position = query.position_of(row);
    const Date date = date_of(row.booking_day);
    first_booking[position] = std::min(first_booking[position], date);
    all[position].as_of = std::max(all[position].as_of.value_or(date), date);
    if (date > query.account_of(row).balance_date) all[position].since_balance += row.amount;
    return true;
  });
  for (std::size_t position = 0; position < all.size(); ++position)
    all[position].as_of = std::max(all[position].as_of, query.accounts()[position].balance_date);
  return first_booking;
}

}  // namespace

Date Rhythm::after(Date date, int times) const {
  return months == 0 ? date + chrono::days(days * times) : add_months(date, months * times);
}

std::vector<Habits> find_habits(const TransactionQuery& query, std::vector<Account> own, int months) {
  std::vector<Habits> all(query.accounts().size());
  auto starts = survey(query, all);
  for (std::size_t position = 0; position < all.size(); ++position) {
    const auto as_of = all[position].as_of;
    if (starts[position] == Date::max()) continue;
    starts[position] = std::max(starts[position], add_months(*as_of, -months) + chrono::days(1));
    all[position].days = (*as_of - starts[position]).count() + 1;
  }

  Counterparts counterparts(query, std::move(own));
  const auto segments = segments_of(query);
  // One account at a time, which takes less memory.
  std::vector<Payment> payments;
  for (std::size_t position = 0; position < all.size(); ++position) {
    const auto collect = [&](Place place, const Keys& row) {
      const Date date = date_of(row.booking_day);
      if (query.position_of(row) != position || date < starts[position] || row.amount == 0) return;
      payments.push_back({row.amount, date, place, counterparts.identity(row), counterparts.label(row),
                          counterparts.is_transfer_within_currency(row)});
    };
    payments.clear();
    Habits& habits = all[position];
    for (const std::uint32_t segment : segments) {
      const Segment& bounds = query.ledger().segments()[segment];
      if (bounds.last_booking >= starts[position] && bounds.first_booking <= habits.as_of)
        for_each_in(query, segment, collect);
    }

    SeriesFinder finder(habits);
    finder.search(payments, &Payment::identity);
    finder.search(payments, &Payment::label);
    for (const Payment& payment : payments) {
      if (payment.in_series || payment.is_transfer) continue;
      (payment.amount < 0 ? habits.other_out : habits.other_in) += payment.amount;
    }
  }
  return all;
}

}  // namespace portico::banking
