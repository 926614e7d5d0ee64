#include "worker/packs/projects/records/sheet.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "shared/text/ascii.hpp"
#include "worker/packs/projects/records/block_rows.hpp"
#include "worker/packs/projects/records/cell_block.hpp"
#include "worker/packs/projects/records/links.hpp"

namespace portico::projects {
namespace {

Cell to_cell(std::int64_t number, std::int64_t base) {
  return static_cast<Cell>(std::clamp<std::int64_t>(number, base + empty_cell + 1, base + INT32_MAX) - base);
}

// With the column that says which records exist, which comes first.
std::size_t column_count(const Layout& layout) {
  return 1 + static_cast<std::size_t>(std::ranges::find(layout.columns, std::string_view()) - layout.columns.begin());
}

using BlockColumn = std::array<Cell, Sheet::block_size>;

// The ranges of the full blocks are also kept together, so that a search need not read a block to rule it out.
class Summary {
 public:
  static constexpr std::size_t blocks_to_a_row = 64;

  // `prefix` is that of the rows' keys.
  Summary(Store& store, std::string prefix, std::size_t columns)
      : store_(store), prefix_(std::move(prefix)), columns_(columns) {}

  // Of a full block. Asked in order, it looks each row up once.
  [[nodiscard]] std::span<const CellRange> ranges_of(std::size_t block) {
    if (block / blocks_to_a_row != row_number_) load_row_of(block);
    if (!row_ || row_->size() < start_of(block) + columns_) store_.stop_at_damage(key());
    return std::span(*row_).subspan(start_of(block), columns_);
  }

  void put(std::size_t block, std::span<const CellRange> ranges) {
    load_row_of(block);
    auto row = row_ ? *row_ : Ranges();
    row.resize(std::max(row.size(), start_of(block) + columns_));
    std::ranges::copy(ranges, &row[start_of(block)]);
    if (row_ && row == *row_) return;
    store_.put(key(), {reinterpret_cast<const char*>(row.data()), std::span(row).size_bytes()});
  }

 private:
  using Ranges = std::vector<CellRange>;

  [[nodiscard]] std::string key() const { return concat(prefix_, row_number_); }
  [[nodiscard]] std::size_t start_of(std::size_t block) const { return block % blocks_to_a_row * columns_; }

  void load_row_of(std::size_t block) {
    row_number_ = block / blocks_to_a_row;
    row_ = store_.cached(key(), [](std::string&& bytes) -> std::optional<Ranges> {
      if (bytes.empty() || bytes.size() % sizeof(CellRange) != 0) return std::nullopt;
      Ranges ranges(bytes.size() / sizeof(CellRange));
      std::memcpy(ranges.data(), bytes.data(), bytes.size());
      return ranges;
    });
  }

  Store& store_;
  std::string prefix_;
  std::size_t columns_;
  std::size_t row_number_ = SIZE_MAX;
  std::shared_ptr<const Ranges> row_;
};

}  // namespace

struct Sheet::Test {
  std::size_t column;
  Cell lowest;
  Cell highest;
  bool or_empty;
  bool negated;

  // Whether any cell within the range could pass, or fail.
  [[nodiscard]] bool could(bool pass, const CellRange& range) const {
    const bool is_inside = pass != negated;
    if (range.has_empty != 0 && or_empty == is_inside) return true;
    if (!range.has_values()) return false;
    return is_inside ? std::max(lowest, range.lowest) <= std::min(highest, range.highest)
                     : range.lowest < lowest || range.highest > highest;
  }

  // Without a branch, so that the compiler can test several cells at once.
  void narrow(const Cell* __restrict cells, std::uint8_t* __restrict matches, std::size_t size) const {
    const Test test = *this;
    for (std::size_t at = 0; at < size; ++at) {
      const auto within =
          static_cast<unsigned>(cells[at] >= test.lowest) & static_cast<unsigned>(cells[at] <= test.highest);
      const auto empty = static_cast<unsigned>(cells[at] == empty_cell) & static_cast<unsigned>(test.or_empty);
      matches[at] = static_cast<std::uint8_t>(matches[at] & ((within | empty) ^ static_cast<unsigned>(test.negated)));
    }
  }
};

// As long as its last record needs.
struct Sheet::Block : CellBlock {};

struct Sheet::Place {
  std::size_t position;
  // A link is stored without its organisation's part.
  std::int64_t base;
};

Sheet::Place Sheet::place_of(std::string_view column) const {
  const auto& columns = schema_.layout->columns;
  const auto position = static_cast<std::size_t>(std::ranges::find(columns, column) - columns.begin());
  if (position == columns.size()) std::abort();
  const auto target = link_target(column);
  return {position + 1, target.empty() || target == member_target ? 0 : workspace_.first_id()};
}

std::vector<Sheet::Test> Sheet::tests_for(const Conditions& conditions) const {
  std::vector<Test> tests{{0, 1, 1, false, false}};
  for (const Condition& condition : conditions) {
    const auto [position, base] = place_of(condition.column);
    const bool can_match = condition.lowest <= condition.highest;
    tests.push_back({position, can_match ? to_cell(condition.lowest, base) : 1,
                     can_match ? to_cell(condition.highest, base) : 0, condition.or_empty, condition.negated});
  }
  return tests;
}

std::string Sheet::key(std::string_view name) const {
  return concat("workspace/", workspace_.organization_id, '/', schema_.table->name, '/', name);
}

std::shared_ptr<const Sheet::Block> Sheet::load(const std::string& block_key) const {
  return load_block<Block>(workspace_, block_key, [this](std::string&& bytes) -> std::optional<Block> {
    auto block = CellBlock::decode(std::move(bytes), column_count(*schema_.layout));
    if (!block || block->size() > block_size) return std::nullopt;
    return Block{*std::move(block)};
  });
}

Id Sheet::last_id() const {
  const auto count = workspace_.store.cached(key("count"), [](std::string&& bytes) { return parse_integer(bytes); });
  return workspace_.first_id() + (count ? *count : 0);
}

Result<Id> Sheet::next_id() const {
  const Id id = last_id() + 1;
  if (!workspace_.holds(id)) {
    return fail(Code::too_large, "an organisation can make ", Workspace::ids_per_organization - 1,
                " records of a kind");
  }
  workspace_.store.put(key("count"), concat(id - workspace_.first_id()));
  return id;
}

bool Sheet::matches(Id id, const Conditions& conditions) const {
  if (!workspace_.holds(id)) return false;
  const auto number = static_cast<std::size_t>(id - workspace_.first_id());
  const auto block = load(key_of_block(number / block_size, key("sheet/")));
  const auto slot = number % block_size;
  if (!block || slot >= block->size()) return false;
  return std::ranges::all_of(tests_for(conditions), [&](const Test& test) {
    Cell cell = empty_cell;
    block->read(test.column, {&cell, 1}, slot);
    std::uint8_t match = 1;
    test.narrow(&cell, &match, 1);
    return match != 0;
  });
}

void Sheet::put(Id id, const void* object) const {
  const auto number = static_cast<std::size_t>(id - workspace_.first_id());
  const auto slot = number % block_size;
  auto block_key = key_of_block(number / block_size, key("sheet/"));
  const auto old = load(block_key);
  const auto columns = column_count(*schema_.layout);

  const auto size = std::max(slot + 1, old ? old->size() : 0);
  std::vector<Cell> cells(columns * size, empty_cell);
  for (std::size_t position = 0; position < columns; ++position) {
    const auto column = std::span(cells).subspan(position * size, size);
    if (old) old->read(position, column.first(old->size()));
    column[slot] = object && position == 0 ? 1 : empty_cell;
    if (object == nullptr || position == 0) continue;
    const Field& field = schema_.field(schema_.layout->columns[position - 1]);
    if (const auto value = number_for(*field.type, field.in(object))) {
      column[slot] = to_cell(*value, place_of(field.name).base);
    }
  }
  const auto block = CellBlock::of(cells, columns);
  if (old && old->bytes() == block.bytes()) return;
  workspace_.store.put(std::move(block_key), block.bytes());
  if (size == block_size) Summary(workspace_.store, key("summary/"), columns).put(number / block_size, block.ranges());
}

void Sheet::match_blocks(const Conditions& conditions, Id before, const BlockVisitor& visit) const {
  const auto tests = tests_for(conditions);
  if (before <= workspace_.first_id()) return;
  const auto last = static_cast<std::size_t>(std::min(last_id(), before - 1) - workspace_.first_id());
  const auto could_match = [&tests](std::span<const CellRange> ranges) {
    return std::ranges::all_of(tests, [ranges](const Test& test) { return test.could(true, ranges[test.column]); });
  };
  Summary summary(workspace_.store, key("summary/"), column_count(*schema_.layout));
  const auto prefix = key("sheet/");
  BlockColumn cells;
  std::array<std::uint8_t, block_size> matches;
  for (auto number = last / block_size + 1; number-- > 0;) {
    if (number < last / block_size && !could_match(summary.ranges_of(number))) continue;
    const auto block = load(key_of_block(number, prefix));
    if (!block) continue;
    const auto size = std::min(block->size(), last + 1 - number * block_size);
    matches.fill(1);
    for (const Test& test : tests) {
      if (!test.could(false, block->ranges()[test.column])) continue;
      block->read(test.column, {cells.data(), size});
      test.narrow(cells.data(), matches.data(), size);
    }
    if (std::memchr(matches.data(), 1, size) == nullptr) continue;
    if (!visit(workspace_.first_id() + static_cast<Id>(number * block_size), *block, {matches.data(), size})) return;
  }
}

void Sheet::find(const Conditions& conditions, const std::function<bool(Id)>& visit, Id before) const {
  match_blocks(conditions, before, [&visit](Id first_id, const Block&, std::span<const std::uint8_t> matches) {
    for (auto slot = matches.size(); slot-- > 0;) {
      if (matches[slot] != 0 && !visit(first_id + static_cast<Id>(slot))) return false;
    }
    return true;
  });
}

void Sheet::scan(const Conditions& conditions, std::initializer_list<std::string_view> columns,
                 const std::function<void(const Row&)>& visit) const {
  std::vector<Place> places;
  for (const auto column : columns) places.push_back(place_of(column));
  std::vector<std::optional<std::int64_t>> values(places.size());
  std::vector<BlockColumn> cells(places.size());
  const auto visit_rows = [&](Id first_id, const Block& block, std::span<const std::uint8_t> matches) {
    for (std::size_t at = 0; at < places.size(); ++at)
      block.read(places[at].position, {cells[at].data(), matches.size()});
    for (auto slot = matches.size(); slot-- > 0;) {
      if (matches[slot] == 0) continue;
      for (std::size_t at = 0; at < places.size(); ++at) {
        const Cell cell = cells[at][slot];
        values[at] = cell == empty_cell ? std::nullopt : std::optional(cell + places[at].base);
      }
      visit({first_id + static_cast<Id>(slot), values});
    }
    return true;
  };
  match_blocks(conditions, std::numeric_limits<Id>::max(), visit_rows);
}

}  // namespace portico::projects
