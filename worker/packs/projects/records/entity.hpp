#pragma once

#include <array>
#include <memory>
#include <span>
#include <string_view>

#include "shared/store/record.hpp"
#include "worker/packs/projects/records/workspace.hpp"

// An entity is a record of one organisation. Its type lists its fields, has a `table` and a `layout`, and holds its
// business rules in any of these members:
//
//   Result<> check(Workspace&, const T* before)             before a caller's change is stored; may fill in fields
//   Result<> after_put(Workspace&, const T* before) const   after any change is stored
//   Result<> on_delete(Workspace&) const                    refuses, or tidies up
//   void present(Workspace&, Detail)                        fills in what is shown but not stored
//
// Two rules go by a field's name. One such as `projectId` is a link (links.hpp). One that ends in `Cents` is shown only
// to managers and admins.
namespace portico::projects {

struct Entity : Record {
  using Base = Record;
  Id created_by = 0;

  static constexpr Field fields[]{computed<&Entity::created_by>("createdBy")};
};

// Changing the columns or the searched fields, or reordering a column's enumerators, takes a migration that puts each
// record again.
struct Layout {
  // The fields that can be filtered and added up without reading the records (sheet.hpp). Each `filter` field is one,
  // and so is each link that must follow a deletion.
  std::array<std::string_view, 14> columns;
  // The date or instant column that a list's `from` and `to` go by.
  std::string_view dated_by;
  // A column with the only member who may see the record. Where it is empty, everybody may.
  std::string_view reader;
  // The texts, or lists of texts, that `query` and searches look at. The first two weigh more.
  std::array<std::string_view, 2> headings;
  std::array<std::string_view, 4> texts;
  // Too long for a list; the get tool shows them.
  std::array<std::string_view, 4> left_out_of_lists;
  // What it links to cannot be deleted.
  bool is_evidence = false;
};

enum class Detail : std::uint8_t { in_list, alone };

// An entity type as data, so that all that follows from a declaration is compiled once.
struct EntitySchema {
  using Object = std::unique_ptr<void, void (*)(void*)>;

  const TableSchema* table;
  const Layout* layout;
  Object (*make)();
  Entity& (*entity_in)(void* object);
  Result<> (*check)(void* object, Workspace& workspace, const void* before) = nullptr;
  Result<> (*after_put)(const void* object, Workspace& workspace, const void* before) = nullptr;
  Result<> (*on_delete)(const void* object, Workspace& workspace) = nullptr;
  void (*present)(void* object, Workspace& workspace, Detail detail) = nullptr;

  [[nodiscard]] const Type& type() const { return *table->type; }
  [[nodiscard]] const Field& field(std::string_view name) const { return *find_field(type().fields, name); }
};

// The pack's list of them.
[[nodiscard]] std::span<const EntitySchema* const> all_entities();

namespace detail {

consteval bool is_sound(const Layout& layout, std::span<const Field> fields) {
  const auto exists = [&](std::string_view name) { return name.empty() || find_field(fields, name) != nullptr; };
  const auto is_column = [&](std::string_view name) {
    return name.empty() || std::ranges::contains(layout.columns, name);
  };
  const auto is_scalar = [&](std::string_view name) {
    return name.empty() || portico::detail::can_be_indexed(fields, name);
  };
  return std::ranges::all_of(layout.columns, is_scalar) && is_column(layout.dated_by) && is_column(layout.reader) &&
         std::ranges::all_of(layout.headings, exists) && std::ranges::all_of(layout.texts, exists) &&
         std::ranges::all_of(layout.left_out_of_lists, exists) &&
         std::ranges::all_of(fields, [&](const Field& field) { return !field.rules.filter || is_column(field.name); });
}

template <class T>
consteval EntitySchema describe_entity() {
  static_assert(is_sound(T::layout, type_of<T>.fields), "the layout names an unknown field, or lacks a column");
  EntitySchema schema{
      &schema_of<T>, &T::layout,
      [] { return EntitySchema::Object(new T{}, [](void* object) { delete static_cast<T*>(object); }); },
      [](void* object) -> Entity& { return as<T>(object); }};
  if constexpr (requires { &T::check; }) {
    schema.check = [](void* object, Workspace& workspace, const void* before) {
      return as<T>(object).check(workspace, static_cast<const T*>(before));
    };
  }
  if constexpr (requires { &T::after_put; }) {
    schema.after_put = [](const void* object, Workspace& workspace, const void* before) {
      return as<T>(object).after_put(workspace, static_cast<const T*>(before));
    };
  }
  if constexpr (requires { &T::on_delete; }) {
    schema.on_delete = [](const void* object, Workspace& workspace) { return as<T>(object).on_delete(workspace); };
  }
  if constexpr (requires { &T::present; }) {
    schema.present = [](void* object, Workspace& workspace, Detail detail) {
      as<T>(object).present(workspace, detail);
    };
  }
  return schema;
}

}  // namespace detail

template <class T>
inline constexpr EntitySchema entity_schema = detail::describe_entity<T>();

}  // namespace portico::projects
