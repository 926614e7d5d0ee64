#include "worker/packs/projects/records/words.hpp"

#include <utility>

#include "shared/text/ascii.hpp"
#include "shared/text/terms.hpp"
#include "worker/packs/projects/records/block_rows.hpp"

namespace portico::projects {
namespace {

void append_texts(std::string& out, const Type& type, const void* value) {
  if (type.kind == Kind::text) {
    out.append(as<std::string>(value)).push_back('\n');
  } else if (type.kind == Kind::object) {
    for (const Field& field : type.fields) append_texts(out, *field.type, field.in(value));
  } else if (type.element != nullptr) {
    for (std::size_t at = 0; at < type.size(value); ++at) append_texts(out, *type.element, type.at(value, at));
  }
}

std::string text_of(const EntitySchema& schema, const void* object, std::span<const std::string_view> names) {
  std::string text;
  for (const auto name : names) {
    if (object == nullptr || name.empty()) break;
    append_texts(text, *schema.field(name).type, schema.field(name).in(object));
  }
  return text;
}

std::uint64_t slots_with_all(const TermBlock& block, const std::vector<std::string>& wanted) {
  std::uint64_t all = wanted.empty() ? 0 : UINT64_MAX;
  for (const auto& letters : wanted) {
    std::uint64_t slots = 0;
    block.for_terms_with(letters, [&slots](const TermBlock::Term& term) {
      for (std::size_t at = 0; at < term.size(); ++at) slots |= std::uint64_t{1} << term.slot(at);
    });
    all &= slots;
    if (all == 0) break;
  }
  return all;
}

}  // namespace

SearchedText searched_text(const EntitySchema& schema, const void* object) {
  return {text_of(schema, object, schema.layout->headings), text_of(schema, object, schema.layout->texts)};
}

std::string Words::key(std::size_t number) const {
  return key_of_block(number, "workspace/", workspace_.organization_id, '/', schema_.table->name, "/words/");
}

std::shared_ptr<const TermBlock> Words::block(std::size_t number) const {
  // Where records are one member's, most blocks hold only those of others.
  const auto need = schema_.layout->reader.empty() ? Need::most : Need::few;
  return load_block<TermBlock>(workspace_, key(number), &TermBlock::decode, need);
}

std::string Words::letters_for(const std::string& term) {
  constexpr std::size_t shortest_part = 4;
  if (is_digits(term) || term.size() == 1) return concat(' ', term, ' ');
  return term.size() < shortest_part ? concat(' ', term) : term;
}

Result<> Words::put(Id id, const void* object, const void* before) const {
  constexpr unsigned heading_weight = 3;
  const auto text = searched_text(schema_, object);
  if (text == searched_text(schema_, before)) return {};
  TermBlock::Weights weights;
  for (auto& term : terms_of(text.headings)) weights[std::move(term)] += heading_weight;
  for (auto& term : terms_of(text.texts)) ++weights[std::move(term)];

  const auto number = static_cast<std::size_t>(id - workspace_.first_id());
  auto bytes = TermBlock::encode(block(number / TermBlock::slots).get(), number % TermBlock::slots, weights);
  if (bytes.size() > Host::most_row_bytes - 1000) {
    return fail(Code::too_large, "the text has too many different words to be searched; shorten it");
  }
  workspace_.store.put(key(number / TermBlock::slots), std::move(bytes));
  return {};
}

std::function<bool(Id)> Words::filter(std::string_view query) const {
  auto wanted = telling_terms_of(query);
  for (auto& term : wanted) term = letters_for(term);
  return [words = *this, wanted = std::move(wanted), current = SIZE_MAX, slots = std::uint64_t{0}](Id id) mutable {
    const auto number = static_cast<std::size_t>(id - words.workspace_.first_id());
    if (std::exchange(current, number / TermBlock::slots) != number / TermBlock::slots) {
      const auto block = words.block(current);
      slots = block ? slots_with_all(*block, wanted) : 0;
    }
    return ((slots >> (number % TermBlock::slots)) & 1U) != 0;
  };
}

}  // namespace portico::projects
