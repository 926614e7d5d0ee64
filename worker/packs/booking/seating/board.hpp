#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "worker/packs/booking/seating/occupancy.hpp"
#include "worker/packs/booking/venue.hpp"

namespace portico::booking {

struct Move {
  Id stay_id = 0;
  TableSet tables;
};

struct Seating {
  TableSet tables;
  // What must happen first to free them.
  std::vector<Move> moves;
};

// The stays around a time, on which a party is tried out. Trying changes nothing.
class Board {
 public:
  // How long a seated party that nobody has marked as gone is taken to be still there.
  static constexpr Moment longest_overstay = 120;

  // Leaves out the stay `own`.
  Board(Store& store, const Floor& floor, Span span, Id own = 0);

  // The same span always gets the same stays, so what a list of times offers is what booking finds.
  [[nodiscard]] bool serves(Span span) const { return days_ == days_for(span); }
  [[nodiscard]] std::span<const Stay> stays() const { return stays_; }
  // One that has any of these tables in that time, or blocks the whole object. No tables stand for all.
  [[nodiscard]] const Stay* find_clash(Span span, const TableSet& tables) const;

  // The first free option that fits; or else one whose parties can each go straight to a free one; or else, for as
  // long as `steps` last, one that takes a chain of moves. More steps never lose what fewer find.
  [[nodiscard]] std::optional<Seating> seat(const Stay& party, int& steps);
  // At one option, if the parties there can go straight to others.
  [[nodiscard]] std::optional<Seating> seat_at(const Stay& party, const Option& option);

 private:
  enum class Escape : std::uint8_t { unknown, none, some };

  [[nodiscard]] static Span days_for(Span span);
  [[nodiscard]] TableSet busy_during(Span span) const;
  [[nodiscard]] const Option* free_option(const Stay& party, const TableSet& busy) const;
  [[nodiscard]] bool can_escape(std::size_t index);
  [[nodiscard]] TableSet fixed_during(Span span, bool only_direct_moves);
  [[nodiscard]] bool place(std::size_t index, int depth, int& steps);
  [[nodiscard]] bool displace(std::size_t index, const Option& option, int depth, int& steps);
  void set_tables(std::size_t index, const TableSet& tables, bool movable);
  void undo_to(std::size_t mark);
  [[nodiscard]] std::optional<Seating> finish_trial(bool seated);

  struct Undo {
    std::size_t index;
    TableSet tables;
    bool movable;
  };

  const Floor& floor_;
  Span days_;
  std::vector<Stay> stays_;
  std::vector<Escape> escapes_;
  std::vector<std::pair<Span, TableSet>> busy_memo_;
  std::vector<Undo> trail_;
};

}  // namespace portico::booking
