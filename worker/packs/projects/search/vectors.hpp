#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "shared/compact_vector.hpp"
#include "worker/packs/projects/records/entity.hpp"
#include "worker/services/model.hpp"

namespace portico::projects {

// How the configured model embeds, as one trial has shown. Vectors compare only within one space.
struct Space {
  // The service and the model's name.
  std::string model;
  // What to ask for; 0 for a model that refuses to be asked.
  std::int64_t dimensions = 0;
  // What it answers with.
  std::int64_t length = 0;
  // The vector of a text that is about no business at all.
  std::string unrelated;

  static constexpr std::string_view key = "embedding_space";
  static constexpr Field fields[]{computed<&Space::model>("model"), computed<&Space::dimensions>("dimensions"),
                                  computed<&Space::length>("length"), computed<&Space::unrelated>("unrelated")};

  // Empty while no model is configured.
  [[nodiscard]] static std::string configured_model(Store& store);
  // Null until that model has been tried.
  [[nodiscard]] static std::shared_ptr<const Space> current(Store& store);

  [[nodiscard]] std::string name() const { return concat(model, ' ', dimensions, ' ', length); }
  [[nodiscard]] Result<std::vector<CompactVector>> read(const OutboundReply& reply, std::size_t count) const;
};

// About the 512 tokens that small models take.
inline constexpr std::size_t most_embedded_bytes = 1500;

// What a record's vector is made from: its headings, and the start of its text.
[[nodiscard]] std::string text_to_embed(const EntitySchema& schema, const void* object);

// The vectors of one organisation's records of one type, in cached blocks of 64. One row says which of them are up to
// date, a bit each, and in which space. So a new space outdates them all at once, and finding work reads no vector.
class Vectors {
 public:
  Vectors(const Workspace& workspace, const EntitySchema& schema) : workspace_(workspace), schema_(schema) {}

  // The records without a vector that is up to date, newest first.
  [[nodiscard]] std::vector<Id> missing(const Space& space, std::size_t limit) const;
  // The others.
  void for_each(const Space& space, const std::function<void(Id, const CompactVector&)>& visit) const;

  void put(const Space& space, Id id, const CompactVector& vector) const;
  void erase(Id id) const;

 private:
  struct Marks;

  [[nodiscard]] std::string key(std::string_view name) const;
  [[nodiscard]] std::size_t number_of(Id id) const { return static_cast<std::size_t>(id - workspace_.first_id()); }
  [[nodiscard]] Marks marks() const;
  [[nodiscard]] Marks marks_in(const Space& space) const;
  [[nodiscard]] std::shared_ptr<const std::vector<CompactVector>> block(std::size_t number) const;
  void write(Marks marks, std::size_t number, const CompactVector* vector) const;

  const Workspace& workspace_;
  const EntitySchema& schema_;
};

}  // namespace portico::projects
