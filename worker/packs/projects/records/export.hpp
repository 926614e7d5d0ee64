#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "shared/text/csv_writer.hpp"
#include "worker/packs/projects/records/tools.hpp"

namespace portico::projects {

// What the CSV exports share.
struct CsvExport {
  std::optional<Date> from;
  std::optional<Date> to;
  Locale locale = Locale::de;

  static constexpr Field fields[]{
      field<&CsvExport::from>("from", "The first day."), field<&CsvExport::to>("to", "The last day."),
      field<&CsvExport::locale>(
          "locale", "The spreadsheet's language: de for semicolons and decimal commas, en for commas and points.")};

  // A row for each record of the period that meets the conditions, by date.
  template <class T>
  [[nodiscard]] Result<Download> file_of(Workspace& workspace, Conditions conditions,
                                         std::span<const std::string_view> header,
                                         void (*write_cells)(CsvWriter&, Workspace&, const T&)) const {
    return file(workspace, entity_schema<T>, std::move(conditions), header,
                [&](CsvWriter& out, const void* record) { write_cells(out, workspace, as<T>(record)); });
  }

  [[nodiscard]] Result<Download> file(Workspace& workspace, const EntitySchema& schema, Conditions conditions,
                                      std::span<const std::string_view> header,
                                      const std::function<void(CsvWriter&, const void*)>& write_cells) const;
};

}  // namespace portico::projects
