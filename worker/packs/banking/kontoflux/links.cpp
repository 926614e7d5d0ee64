#include "worker/packs/banking/kontoflux/links.hpp"

#include "shared/bytes.hpp"
#include "shared/store/key.hpp"
#include "shared/text/concat.hpp"

namespace portico::banking::kontoflux {
namespace {

constexpr std::string_view prefix = "bank/link/";
constexpr Id ids_per_bucket = 1024;

std::string key_of(std::int64_t bucket) { return concat(prefix, key_part(bucket)); }

std::map<Id, Link> decode(Store& store, const std::string& key, std::string_view bytes) {
  std::map<Id, Link> links;
  ByteReader in(bytes);
  while (!in.at_end()) {
    const Id id = in.signed_number();
    links[id] = {in.signed_number(), in.number()};
  }
  if (!in.intact()) store.stop_at_damage(key);
  return links;
}

template <class Visit>
void for_each_row(Store& store, KeyRange rest, Visit visit) {
  rest.limit = 200;
  for (auto rows = store.scan(rest); !rows.empty(); rows = store.scan(rest)) {
    // Nothing sorts between a key and that key followed by a space.
    rest.from = rows.back().key + ' ';
    for (Row& row : rows) visit(row);
  }
}

}  // namespace

Links::Bucket& Links::bucket_of(Id theirs) {
  const auto [entry, is_new] = buckets_.try_emplace(theirs / ids_per_bucket);
  auto& [number, bucket] = *entry;
  if (is_new) bucket.links = decode(store_, key_of(number), store_.get(key_of(number)).value_or(""));
  return bucket;
}

std::optional<Link> Links::find(Id theirs) {
  const auto& links = bucket_of(theirs).links;
  const auto found = links.find(theirs);
  return found == links.end() ? std::nullopt : std::optional(found->second);
}

void Links::set(Id theirs, Link link) {
  Bucket& bucket = bucket_of(theirs);
  bucket.links[theirs] = link;
  bucket.changed = true;
}

void Links::erase(Id theirs) {
  Bucket& bucket = bucket_of(theirs);
  bucket.changed |= bucket.links.erase(theirs) > 0;
}

void Links::for_each(Id first, Id last, const std::function<void(Id, Link)>& visit) const {
  const KeyRange range{key_of(first / ids_per_bucket), key_of(last / ids_per_bucket + 1)};
  for_each_row(store_, range, [&](const Row& row) {
    for (const auto& [theirs, link] : decode(store_, row.key, row.value)) {
      if (theirs >= first && theirs <= last) visit(theirs, link);
    }
  });
}

void Links::save() {
  for (const auto& [number, bucket] : buckets_) {
    if (!bucket.changed) continue;
    ByteWriter out;
    for (const auto& [id, link] : bucket.links)
      out.signed_number(id).signed_number(link.transaction).number(link.content);
    store_.put(key_of(number), out.take());
  }
}

void Links::erase_all(Store& store) {
  for_each_row(store, keys_under(std::string(prefix)), [&](Row& row) { store.erase(std::move(row.key)); });
}

}  // namespace portico::banking::kontoflux
