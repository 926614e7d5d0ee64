#include "worker/packs/banking/kontoflux/links.hpp"

#include "shared/bytes.hpp"
#include "shared/store/key.hpp"
#include "shared/text/concat.hpp"

namespace portico::banking::kontoflux {
namespace {

constexpr std::string_view prefix = "bank/link/";
constexpr Id ids_per_bucket = 1024;

std::string key_of(std::int64_t bucket) { return concat(prefix, key_part(bucket)); }

}  // namespace

Links::Bucket& Links::bucket_of(Id theirs) {
  const auto [entry, is_new] = buckets_.try_emplace(theirs / ids_per_bucket);
  auto& [number, bucket] = *entry;
  if (!is_new) return bucket;
  const auto bytes = store_.get(key_of(number)).value_or("");
  ByteReader in(bytes);
  while (!in.at_end()) {
    const Id id = in.signed_number();
    bucket.links[id] = {in.signed_number(), in.number()};
  }
  if (!in.intact()) store_.stop_at_damage(key_of(number));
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
  KeyRange rest = keys_under(std::string(prefix));
  rest.limit = 200;
  for (auto rows = store.scan(rest); !rows.empty(); rows = store.scan(rest)) {
    // Nothing sorts between a key and that key followed by a space.
    rest.from = rows.back().key + ' ';
    for (Row& row : rows) store.erase(std::move(row.key));
  }
}

}  // namespace portico::banking::kontoflux
