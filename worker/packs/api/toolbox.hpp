#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "worker/packs/api/api.hpp"
#include "worker/packs/api/operation.hpp"

namespace portico::api {

inline constexpr std::string_view document_rows = "document/";

// Changes an API's operations, and keeps its tools, the index of all tools and the integrations in step with them.
class Toolbox {
 public:
  Toolbox(Call& call, Api api);

  [[nodiscard]] std::vector<Operation>& operations() { return outline_.operations; }
  [[nodiscard]] Result<Operation*> find(std::string_view key, std::string_view argument);

  // The tool that the operation would be, by the last document.
  [[nodiscard]] Result<Definition> define(const Operation& operation);
  // Makes its tool, or makes it anew.
  [[nodiscard]] Result<> tick(Operation& operation);
  void untick(Operation& operation);
  // Of an operation that is then ticked again, if it was.
  [[nodiscard]] Result<> rename(Operation& operation, const std::string& name);

  [[nodiscard]] Result<Api> save();
  // In place of `save`.
  [[nodiscard]] Result<> erase();

 private:
  void drop_tool(const std::string& name, std::string_view successor);
  [[nodiscard]] std::string free_name(const std::string& wanted) const;
  [[nodiscard]] Result<> save_index();

  Call& call_;
  Api api_;
  Document document_;
  Outline outline_;
  ToolIndex index_;
  std::int64_t index_bytes_ = 0;
  // The tools that are gone, each with its new name if it has one.
  NamedValues dropped_;
};

}  // namespace portico::api
