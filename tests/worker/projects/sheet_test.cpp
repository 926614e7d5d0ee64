#include <span>
#include <vector>

#include <doctest/doctest.h>

#include "tests/worker/projects/agency.hpp"
#include "worker/packs/projects/records/cell_block.hpp"

namespace portico::testing {
namespace {

using projects::Cell;
using projects::CellBlock;
using projects::empty_cell;

TEST_CASE("a block gives back its cells at the edges of each width, and refuses bytes of another length") {
  const std::vector<std::vector<Cell>> columns{{empty_cell, empty_cell, empty_cell},
                                               {-7, -7, -7},
                                               {5, empty_cell, 5},
                                               {-100, empty_cell, 154},
                                               {-100, empty_cell, 155},
                                               {1, 65'535, empty_cell},
                                               {1, 65'536, empty_cell},
                                               {INT32_MAX, empty_cell, -INT32_MAX}};
  std::vector<Cell> cells;
  for (const auto& column : columns) cells.append_range(column);
  const auto bytes = CellBlock::of(cells, columns.size()).bytes();
  const auto block = CellBlock::decode(bytes, columns.size());
  CHECK(block.has_value());
  for (std::size_t column = 0; block && column < columns.size(); ++column) {
    std::vector<Cell> read(3);
    block->read(column, std::span(read).first(2));
    block->read(column, std::span(read).last(1), 2);
    CHECK(read == columns[column]);
  }
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    CHECK(!CellBlock::decode(bytes.substr(0, size), columns.size()));
  }
}

TEST_CASE("filters find old records whose change takes them outside all that their block held") {
  Agency agency;
  const auto& owner = agency.owner;
  const auto other = owner.make("create_project", args("'name':'Other'"));
  // Two full blocks, and the start of a third.
  for (int number = 1; number <= 515; ++number) {
    owner.make("create_task", args("'title':'T','status':'done',", agency.on_project(),
                                   number < 256 ? ",'dueDate':'2026-01-01'" : ""));
  }
  const auto found = [&](const std::string& filter) { return owner.call("list_tasks", args(filter)).each("id"); };
  CHECK(found("'open':true") + found("'from':'2026-01-02'") + found("'projectId':" + other) == "");

  owner.make("update_task", args("'id':1,'status':'todo'"));
  owner.make("update_task", args("'id':511,'status':'review','dueDate':'2030-01-01'"));
  owner.make("update_task", args("'id':255,'projectId':", other));
  owner.make("update_task", args("'id':256,'projectId':", other));
  owner.make("delete_task", args("'id':254"));
  agency.server.restart();
  CHECK(found("'open':true") == "511 1");
  CHECK(found("'from':'2026-01-02'") == "511");
  CHECK(found("'projectId':" + other) == "256 255");
  CHECK(found("'limit':3,'cursor':'257'") == "256 255 253");
  CHECK(at(owner.call("list_tasks", args("'to':'2026-01-01','open':false")), "total") == "253");
}

}  // namespace
}  // namespace portico::testing
