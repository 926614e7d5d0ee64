#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "shared/store/term_block.hpp"
#include "worker/packs/projects/records/entity.hpp"

namespace portico::projects {

// The terms in the searched fields of one organisation's records of one type.
class Words {
 public:
  Words(const Workspace& workspace, const EntitySchema& schema) : workspace_(workspace), schema_(schema) {}

  // A null `object` erases. `before` is null for a new record.
  [[nodiscard]] Result<> put(Id id, const void* object, const void* before) const;

  // Says of an id whether its record has all of the query's words, whole or within longer ones. Asked in the order of
  // the ids, it reads each block once.
  [[nodiscard]] std::function<bool(Id)> filter(std::string_view query) const;

  // Null where no record has any text. Block `n` holds the ids from the organisation's first plus 64 n.
  [[nodiscard]] std::shared_ptr<const TermBlock> block(std::size_t number) const;

  // What to look for in a block: a short term counts only at the start of a word, and a number only whole.
  [[nodiscard]] static std::string letters_for(const std::string& term);

 private:
  [[nodiscard]] std::string key(std::size_t number) const;

  const Workspace& workspace_;
  const EntitySchema& schema_;
};

// The searched fields of a record, one to a line.
struct SearchedText {
  std::string headings;
  std::string texts;

  friend bool operator==(const SearchedText&, const SearchedText&) = default;
};

[[nodiscard]] SearchedText searched_text(const EntitySchema& schema, const void* object);

}  // namespace portico::projects
