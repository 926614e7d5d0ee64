#include "worker/packs/projects/search/vectors.hpp"

#include <cstring>
#include <utility>

#include "shared/bytes.hpp"
#include "shared/store/single.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/projects/records/sheet.hpp"
#include "worker/packs/projects/records/words.hpp"
#include "worker/services/model_settings.hpp"

namespace portico::projects {
namespace {

constexpr std::size_t block_size = 64;

}  // namespace

std::string Space::configured_model(Store& store) {
  const auto name = embedding_model(store);
  return name.empty() ? "" : concat(load_single<ModelSettings>(store)->base_url, ' ', name);
}

std::shared_ptr<const Space> Space::current(Store& store) {
  auto space = find_single<Space>(store);
  return space && space->model == configured_model(store) ? space : nullptr;
}

Result<std::vector<CompactVector>> Space::read(const OutboundReply& reply, std::size_t count) const {
  std::vector<CompactVector> vectors;
  for (const auto& embedding : TRY(read_embeddings(reply, count))) {
    vectors.push_back(compact(embedding));
    if (std::ssize(embedding) != length || vectors.back() == CompactVector{}) {
      return fail(Code::not_available, "the model service's vectors are empty, or unlike its earlier ones");
    }
  }
  return vectors;
}

std::string text_to_embed(const EntitySchema& schema, const void* object) {
  const auto [headings, texts] = searched_text(schema, object);
  return std::string(utf8_prefix(headings + texts, most_embedded_bytes));
}

struct Vectors::Marks {
  std::string space;
  std::string bits;

  [[nodiscard]] bool has(std::size_t number) const {
    return number / 8 < bits.size() && ((static_cast<unsigned char>(bits[number / 8]) >> (number % 8)) & 1U) != 0;
  }
};

std::string Vectors::key(std::string_view name) const {
  return concat("workspace/", workspace_.organization_id, '/', schema_.table->name, "/vectors/", name);
}

Vectors::Marks Vectors::marks() const {
  const auto stored = workspace_.store.cached(key("marks"), [](std::string&& bytes) {
    ByteReader in(bytes);
    return std::optional(Marks{std::string(in.text()), std::string(in.rest())});
  });
  return stored ? *stored : Marks{};
}

Vectors::Marks Vectors::marks_in(const Space& space) const {
  auto stored = marks();
  return stored.space == space.name() ? std::move(stored) : Marks{space.name()};
}

std::shared_ptr<const std::vector<CompactVector>> Vectors::block(std::size_t number) const {
  return workspace_.store.cached(key(concat(number)), [](std::string&& bytes) {
    std::optional<std::vector<CompactVector>> vectors;
    if (bytes.size() == block_size * sizeof(CompactVector)) {
      std::memcpy(vectors.emplace(block_size).data(), bytes.data(), bytes.size());
    }
    return vectors;
  });
}

std::vector<Id> Vectors::missing(const Space& space, std::size_t limit) const {
  const auto present = marks_in(space);
  std::vector<Id> ids;
  Sheet(workspace_, schema_).find({}, [&](Id id) {
    if (!present.has(number_of(id))) ids.push_back(id);
    return ids.size() < limit;
  });
  return ids;
}

void Vectors::for_each(const Space& space, const std::function<void(Id, const CompactVector&)>& visit) const {
  const auto present = marks_in(space);
  for (std::size_t first = 0; first < 8 * present.bits.size(); first += block_size) {
    const auto vectors = block(first / block_size);
    for (std::size_t slot = 0; vectors && slot < block_size; ++slot) {
      if (present.has(first + slot)) visit(workspace_.first_id() + static_cast<Id>(first + slot), (*vectors)[slot]);
    }
  }
}

void Vectors::put(const Space& space, Id id, const CompactVector& vector) const {
  write(marks_in(space), number_of(id), &vector);
}

void Vectors::erase(Id id) const {
  if (block(number_of(id) / block_size)) write(marks(), number_of(id), nullptr);
}

void Vectors::write(Marks marks, std::size_t number, const CompactVector* vector) const {
  const auto old = block(number / block_size);
  auto vectors = old ? *old : std::vector<CompactVector>(block_size);
  vectors[number % block_size] = vector ? *vector : CompactVector{};
  workspace_.store.put(key(concat(number / block_size)),
                       {reinterpret_cast<const char*>(vectors.data()), block_size * sizeof(CompactVector)});

  if (marks.has(number) == (vector != nullptr)) return;
  if (marks.bits.size() <= number / 8) marks.bits.resize(number / 8 + 1);
  marks.bits[number / 8] ^= static_cast<char>(1U << (number % 8));
  workspace_.store.put(key("marks"), ByteWriter().text(marks.space).raw(marks.bits).take());
}

}  // namespace portico::projects
