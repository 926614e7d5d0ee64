#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "worker/packs/banking/ledger/query.hpp"

namespace portico::banking {

struct Window {
  std::size_t offset = 0;
  std::size_t limit = 0;

  Window(std::int64_t skip, std::int64_t take)
      : offset(static_cast<std::size_t>(skip)), limit(static_cast<std::size_t>(take)) {}
  [[nodiscard]] std::size_t end() const { return offset + limit; }
};

struct Hit {
  // Lower comes first.
  std::int64_t rank;
  Place place;
};

// Keeps the first hits by rank, and among equal ranks those that were offered first.
class Ranking {
 public:
  explicit Ranking(Window window) : window_(window) {}

  // The rank that a hit must beat to get in, once the window is full.
  [[nodiscard]] std::optional<std::int64_t> bar() const {
    return heap_.size() < window_.end() ? std::nullopt : std::optional(heap_.front().hit.rank);
  }
  void offer(std::int64_t rank, Place place) {
    if (heap_.size() < window_.end() || rank < heap_.front().hit.rank) admit({rank, place});
  }
  [[nodiscard]] std::vector<Hit> take();

 private:
  struct Entry {
    Hit hit;
    std::uint32_t turn;

    bool operator<(const Entry& other) const {
      return hit.rank != other.hit.rank ? hit.rank < other.hit.rank : turn < other.turn;
    }
  };

  void admit(Hit hit);
  Hit take_last();

  Window window_;
  std::vector<Entry> heap_;
  std::uint32_t turns_ = 0;
};

enum class SortBy : std::uint8_t { id, amount, booking_date, value_date, import_date };
constexpr auto choices(SortBy) {
  return std::array{"_id"sv, "amount"sv, "bookingDate"sv, "valueDate"sv, "importDate"sv};
}

enum class Order : std::uint8_t { asc, desc };
constexpr auto choices(Order) { return std::array{"asc"sv, "desc"sv}; }

// Ties sort by id, in the same direction.
[[nodiscard]] std::vector<Hit> sorted_page(const TransactionQuery& query, SortBy sort_by, Order order, Window window);

}  // namespace portico::banking
