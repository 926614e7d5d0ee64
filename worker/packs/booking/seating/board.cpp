#include "worker/packs/booking/seating/board.hpp"

#include <algorithm>

namespace portico::booking {
namespace {

constexpr int longest_chain = 3;

bool suits(const Option& option, const Stay& party) {
  return option.fits(party.number) && option.channel <= party.channel;
}

}  // namespace

// The margin takes in the neighbours of the parties that may have to move.
Span Board::days_for(Span span) {
  constexpr Moment margin = 150;
  return Occupancy::days_around({span.from - margin, span.till + margin});
}

Board::Board(Store& store, const Floor& floor, Span span, Id own)
    : floor_(floor), days_(days_for(span)), stays_(Occupancy(store, floor.object.id).around(days_)) {
  if (own != 0) std::erase_if(stays_, [own](const Stay& stay) { return stay.id == own; });
  const Moment now = to_moment(store.now());
  for (Stay& stay : stays_) {
    if (stay.seated && now < stay.span.till + longest_overstay) stay.span.till = std::max(stay.span.till, now + 1);
    // Who has the tables beyond these days is not known here.
    if (stay.span.from < days_.from || stay.span.till > days_.till) stay.movable = false;
  }
  escapes_.resize(stays_.size());
}

const Stay* Board::find_clash(Span span, const TableSet& tables) const {
  const auto found = std::ranges::find_if(stays_, [&](const Stay& stay) {
    return stay.span.meets(span) && (stay.closes || tables.empty() || stay.tables.meets(tables));
  });
  return found == stays_.end() ? nullptr : &*found;
}

TableSet Board::busy_during(Span span) const {
  TableSet busy;
  for (const Stay& stay : stays_) {
    if (stay.span.meets(span)) busy |= stay.tables;
  }
  return busy;
}

const Option* Board::free_option(const Stay& party, const TableSet& busy) const {
  for (const Option& option : floor_.options) {
    if (suits(option, party) && !option.tables.meets(busy)) return &option;
  }
  return nullptr;
}

// Asked only between trials, so the answer holds for all the times of a day.
bool Board::can_escape(std::size_t index) {
  if (escapes_[index] == Escape::unknown) {
    const Stay& stay = stays_[index];
    auto busy = std::ranges::find(busy_memo_, stay.span, &std::pair<Span, TableSet>::first);
    if (busy == busy_memo_.end()) busy = busy_memo_.emplace(busy, stay.span, busy_during(stay.span));
    escapes_[index] = free_option(stay, busy->second) ? Escape::some : Escape::none;
  }
  return escapes_[index] == Escape::some;
}

TableSet Board::fixed_during(Span span, bool only_direct_moves) {
  TableSet fixed;
  for (std::size_t index = 0; index < stays_.size(); ++index) {
    const Stay& stay = stays_[index];
    if (stay.span.meets(span) && (!stay.movable || (only_direct_moves && !can_escape(index)))) fixed |= stay.tables;
  }
  return fixed;
}

void Board::set_tables(std::size_t index, const TableSet& tables, bool movable) {
  Stay& stay = stays_[index];
  trail_.push_back({index, stay.tables, stay.movable});
  stay.tables = tables;
  stay.movable = movable;
}

void Board::undo_to(std::size_t mark) {
  for (; trail_.size() > mark; trail_.pop_back()) {
    const auto& [index, tables, movable] = trail_.back();
    stays_[index].tables = tables;
    stays_[index].movable = movable;
  }
}

// Gives a stay without tables some, moving others `depth` deep. Whoever has been placed stays put.
bool Board::place(std::size_t index, int depth, int& steps) {
  const Stay& party = stays_[index];
  if (const Option* option = free_option(party, busy_during(party.span))) {
    set_tables(index, option->tables, false);
    return true;
  }
  if (depth == 0) return false;
  const TableSet fixed = fixed_during(party.span, false);
  for (const Option& option : floor_.options) {
    if (!suits(option, party) || option.tables.meets(fixed)) continue;
    if (--steps < 0) return false;
    if (displace(index, option, depth - 1, steps)) return true;
  }
  return false;
}

bool Board::displace(std::size_t index, const Option& option, int depth, int& steps) {
  const auto mark = trail_.size();
  const Span span = stays_[index].span;
  for (std::size_t other = 0; other < stays_.size(); ++other) {
    if (stays_[other].span.meets(span) && stays_[other].tables.meets(option.tables)) set_tables(other, {}, true);
  }
  const auto end_of_lifted = trail_.size();
  set_tables(index, option.tables, false);
  for (auto lifted = mark; lifted < end_of_lifted; ++lifted) {
    if (place(trail_[lifted].index, depth, steps)) continue;
    undo_to(mark);
    return false;
  }
  return true;
}

// The party on trial is the last stay.
std::optional<Seating> Board::finish_trial(bool seated) {
  std::optional<Seating> seating;
  if (seated) {
    seating = Seating{stays_.back().tables};
    for (const Undo& step : trail_) {
      // A stay is lifted from its tables only once, and the party had none.
      if (!step.tables.empty()) seating->moves.push_back({stays_[step.index].id, stays_[step.index].tables});
    }
  }
  undo_to(0);
  stays_.pop_back();
  return seating;
}

std::optional<Seating> Board::seat(const Stay& party, int& steps) {
  if (const Option* option = free_option(party, busy_during(party.span))) return Seating{option->tables};
  const TableSet stuck = fixed_during(party.span, true);
  const auto index = stays_.size();
  stays_.push_back(party);
  bool seated = std::ranges::any_of(floor_.options, [&](const Option& option) {
    return suits(option, party) && !option.tables.meets(stuck) && displace(index, option, 0, steps);
  });
  for (int depth = 2; !seated && depth <= longest_chain && steps > 0; ++depth) seated = place(index, depth, steps);
  return finish_trial(seated);
}

std::optional<Seating> Board::seat_at(const Stay& party, const Option& option) {
  if (option.tables.meets(fixed_during(party.span, false))) return std::nullopt;
  stays_.push_back(party);
  int no_steps = 0;
  return finish_trial(displace(stays_.size() - 1, option, 0, no_steps));
}

}  // namespace portico::booking
