#include "worker/packs/projects/records/export.hpp"

#include <algorithm>
#include <utility>

#include "shared/sort.hpp"

namespace portico::projects {

Result<Download> CsvExport::file(Workspace& workspace, const EntitySchema& schema, Conditions conditions,
                                 std::span<const std::string_view> header,
                                 const std::function<void(CsvWriter&, const void*)>& write_cells) const {
  constexpr std::size_t most_rows = 50'000;
  constexpr std::size_t most_megabytes = 8;
  const auto too_large = fail(Code::too_large, "an export holds ", most_rows, " rows or ", most_megabytes,
                              " MB; choose a shorter period with from and to");
  TRY(check_order(from, to, "to"));
  const UntypedEntities entities(workspace, schema);
  conditions.push_back(between(schema.layout->dated_by, from, to));
  if (std::cmp_greater(entities.count(conditions), most_rows)) return too_large;

  std::vector<std::pair<std::int64_t, Id>> rows;
  entities.scan(conditions, {schema.layout->dated_by},
                [&](const Sheet::Row& row) { rows.emplace_back(row[0], row.id); });
  sort_by(rows);
  CsvWriter out(locale);
  out.header(header);
  for (const auto& [day, id] : rows) {
    const auto object = schema.make();
    if (!entities.get(id, object.get())) continue;
    entities.present(object.get(), Detail::in_list);
    write_cells(out, object.get());
    out.end_row();
    if (out.size() > most_megabytes * 1024 * 1024) return too_large;
  }
  return Download{concat(schema.table->name, "_export.csv"), "text/csv; charset=utf-8", out.take()};
}

}  // namespace portico::projects
