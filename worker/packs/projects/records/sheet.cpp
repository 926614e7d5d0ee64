#include "worker/packs/projects/records/sheet.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>

#include "shared/text/ascii.hpp"
#include "worker/packs/projects/records/links.hpp"

namespace portico::projects {
namespace {

using Cell = Sheet::Cell;

constexpr Cell empty_cell = std::numeric_limits<Cell>::min();

Cell to_cell(std::int64_t number, std::int64_t base) {
  return static_cast<Cell>(std::clamp<std::int64_t>(number, base + empty_cell + 1, base + INT32_MAX) - base);
}

// With the column that says which records exist, which comes first.
std::size_t column_count(const Layout& layout) {
  return 1 + static_cast<std::size_t>(std::ranges::find(layout.columns, std::string_view()) - layout.columns.begin());
}

}  // namespace

struct Sheet::Test {
  std::size_t column;
  Cell lowest;
  Cell highest;
  bool or_empty;
  bool negated;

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

// Column after column, each as long as the block's last record needs.
struct Sheet::Block {
  std::size_t size = 0;
  std::vector<Cell> cells;

  [[nodiscard]] const Cell* column(std::size_t position) const { return cells.data() + position * size; }
};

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
  return workspace_.store.cached(block_key, [this](std::string&& bytes) -> std::optional<Block> {
    const auto row_bytes = column_count(*schema_.layout) * sizeof(Cell);
    if (bytes.empty() || bytes.size() % row_bytes != 0 || bytes.size() > row_bytes * block_size) return std::nullopt;
    Block block{bytes.size() / row_bytes, std::vector<Cell>(bytes.size() / sizeof(Cell))};
    std::memcpy(block.cells.data(), bytes.data(), bytes.size());
    return block;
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
  const auto block = load(key(concat("sheet/", number / block_size)));
  const auto slot = number % block_size;
  if (!block || slot >= block->size) return false;
  std::uint8_t match = 1;
  for (const Test& test : tests_for(conditions)) test.narrow(block->column(test.column) + slot, &match, 1);
  return match != 0;
}

void Sheet::put(Id id, const void* object) const {
  const auto number = static_cast<std::size_t>(id - workspace_.first_id());
  const auto slot = number % block_size;
  auto block_key = key(concat("sheet/", number / block_size));
  const auto old = load(block_key);
  const auto columns = column_count(*schema_.layout);

  Block block{std::max(slot + 1, old ? old->size : 0)};
  block.cells.resize(columns * block.size, empty_cell);
  for (std::size_t position = 0; position < columns; ++position) {
    Cell* cells = block.cells.data() + position * block.size;
    if (old) std::copy_n(old->column(position), old->size, cells);
    cells[slot] = object && position == 0 ? 1 : empty_cell;
    if (object == nullptr || position == 0) continue;
    const Field& field = schema_.field(schema_.layout->columns[position - 1]);
    if (const auto value = number_for(*field.type, field.in(object)))
      cells[slot] = to_cell(*value, place_of(field.name).base);
  }
  if (old && old->cells == block.cells) return;
  workspace_.store.put(std::move(block_key),
                       {reinterpret_cast<const char*>(block.cells.data()), block.cells.size() * sizeof(Cell)});
}

void Sheet::match_blocks(const Conditions& conditions, Id before, const BlockVisitor& visit) const {
  const auto tests = tests_for(conditions);
  if (before <= workspace_.first_id()) return;
  const auto last = static_cast<std::size_t>(std::min(last_id(), before - 1) - workspace_.first_id());
  const auto prefix = key("sheet/");
  for (auto number = last / block_size + 1; number-- > 0;) {
    const auto block = load(concat(prefix, number));
    if (!block) continue;
    const auto size = std::min(block->size, last + 1 - number * block_size);
    std::array<std::uint8_t, block_size> matches;
    matches.fill(1);
    for (const Test& test : tests) test.narrow(block->column(test.column), matches.data(), size);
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
  match_blocks(conditions, std::numeric_limits<Id>::max(),
               [&](Id first_id, const Block& block, std::span<const std::uint8_t> matches) {
                 for (auto slot = matches.size(); slot-- > 0;) {
                   if (matches[slot] == 0) continue;
                   for (std::size_t at = 0; at < places.size(); ++at) {
                     const Cell cell = block.column(places[at].position)[slot];
                     values[at] = cell == empty_cell ? std::nullopt : std::optional(cell + places[at].base);
                   }
                   visit({first_id + static_cast<Id>(slot), values});
                 }
                 return true;
               });
}

}  // namespace portico::projects
