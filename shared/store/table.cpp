#include "shared/store/table.hpp"

#include "shared/text/ascii.hpp"

// A record lives under `row/<table>/<id>`. An index entry lives under `index/<table>/<first field>/<values>`, followed
// by the id unless the index is unique, and holds the id. A space follows each value.
namespace portico {

std::string UntypedTable::key(Id id) const { return concat("row/", schema_.name, '/', key_part(id)); }

std::string UntypedTable::prefix(std::string_view index, std::span<const std::string> values) const {
  if (index.empty()) return concat("row/", schema_.name, '/');
  auto out = concat("index/", schema_.name, '/', index, '/');
  for (const auto& value : values) out.append(value).push_back(' ');
  return out;
}

std::optional<std::string> UntypedTable::index_key(const Index& index, const void* object, Id id) const {
  if (object == nullptr) return std::nullopt;
  std::vector<std::string> values;
  for (const auto name : index.fields) {
    if (name.empty()) break;
    const Field& field = *find_field(schema_.type->fields, name);
    if (values.emplace_back(key_part(*field.type, field.in(object))).empty() && index.unique) return std::nullopt;
  }
  return prefix(index.fields[0], values) + (index.unique ? "" : key_part(id));
}

bool UntypedTable::load(Id id, void* object) const {
  const auto bytes = store_.get(key(id));
  if (bytes && !unpack(*bytes, *schema_.type, object)) store_.stop_at_damage(key(id));
  return bytes.has_value();
}

void UntypedTable::load_all(const Query& query, const Type& list_type, void* list) const {
  const auto start = prefix(query.index, query.equal);
  KeyRange range = keys_under(start);
  if (query.from) range.from = start + *query.from;
  if (query.before) range.to = start + *query.before;
  range.limit = query.limit;
  range.reverse = query.reverse;
  for (const auto& [row_key, value] : store_.scan(range)) {
    void* object = list_type.add(list);
    const bool loaded =
        query.index.empty() ? unpack(value, *schema_.type, object) : load(parse_integer(value).value_or(0), object);
    if (!loaded) store_.stop_at_damage(row_key);
  }
}

std::optional<Id> UntypedTable::find_unique(std::string_view index, std::span<const std::string> values) const {
  const auto id = store_.cached(prefix(index, values), [](std::string&& bytes) { return parse_integer(bytes); });
  return id ? std::optional(*id) : std::nullopt;
}

Result<> UntypedTable::save(void* object, Record& record, const void* stored) const {
  for (const Index& index : schema_.indexes) {
    if (!index.unique) continue;
    const auto wanted = index_key(index, object, record.id);
    if (const auto holder = wanted ? store_.get(*wanted) : std::nullopt; holder && holder != concat(record.id)) {
      const auto last = std::ranges::find(index.fields, std::string_view()) - 1;
      return fail(Code::conflict, *last, ": already taken; choose another");
    }
  }

  if (record.id == 0) record.id = store_.next_number(schema_.name);
  record.updated_at = store_.now();
  if (stored == nullptr) record.created_at = record.updated_at;
  ++record.version;

  for (const Index& index : schema_.indexes) {
    auto before = index_key(index, stored, record.id);
    auto after = index_key(index, object, record.id);
    // An index that was declared after the record was stored lacks its entry.
    if (before == after && (!after || store_.get(*after))) continue;
    if (before) store_.erase(std::move(*before));
    if (after) store_.put(std::move(*after), concat(record.id));
  }
  store_.forget(prefix("", {}));
  store_.put(key(record.id), pack(*schema_.type, object));
  return {};
}

void UntypedTable::erase(const void* stored, Id id) const {
  for (const Index& index : schema_.indexes) {
    if (auto entry = index_key(index, stored, id)) store_.erase(std::move(*entry));
  }
  store_.forget(prefix("", {}));
  store_.erase(key(id));
}

}  // namespace portico
