#pragma once

#include <span>
#include <vector>

#include "shared/schema/json_schema.hpp"
#include "worker/packs/projects/records/condition.hpp"
#include "worker/packs/projects/records/entity.hpp"

// A list tool: newest first, by the type's `filter` fields, `from` and `to`, and `query`.
namespace portico::projects {

// `own` are the further filters of one tool.
[[nodiscard]] std::vector<Parameter> list_parameters(const EntitySchema& schema, const Type& own);

// `{items, total, nextCursor}` of the records that meet both the arguments and the conditions.
[[nodiscard]] Result<RawJson> list_page(Workspace& workspace, const EntitySchema& schema, JsonView arguments,
                                        const Type& own, Conditions conditions);

}  // namespace portico::projects
