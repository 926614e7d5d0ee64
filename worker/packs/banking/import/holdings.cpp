#include "worker/packs/banking/import/holdings.hpp"

#include <algorithm>

#include "shared/store/key.hpp"

// Stored as runs of serial numbers from zero: their length and their formats. Most imports take two runs.
namespace portico::banking {
namespace {

std::string key_of(Id import_id) { return concat("bank/holdings/", key_part(import_id)); }

}  // namespace

void Holdings::add(std::uint32_t serial, Formats formats) {
  if (serial >= formats_.size()) formats_.resize(std::size_t{serial} + 1);
  formats_[serial] |= formats;
}

void Holdings::add_import(Store& store, Id import_id) {
  const auto bytes = store.get(key_of(import_id)).value_or("");
  ByteReader in(bytes);
  for (std::uint32_t first = 0; !in.at_end();) {
    const auto end = first + static_cast<std::uint32_t>(in.number());
    const auto formats = static_cast<Formats>(in.number());
    for (auto serial = first; formats != 0 && serial < end; ++serial) add(serial, formats);
    first = end;
  }
  if (!in.intact()) store.stop_at_damage(key_of(import_id));
}

void Holdings::save(Store& store, Id import_id) const {
  ByteWriter out;
  for (auto first = formats_.begin(); first != formats_.end();) {
    const auto end = std::find_if(first, formats_.end(), [&](Formats formats) { return formats != *first; });
    out.number(static_cast<std::uint64_t>(end - first)).number(*first);
    first = end;
  }
  store.put(key_of(import_id), out.take());
}

void Holdings::erase(Store& store, Id import_id) { store.erase(key_of(import_id)); }

}  // namespace portico::banking
