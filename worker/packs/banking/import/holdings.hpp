#pragma once

#include <cstdint>
#include <vector>

#include "shared/store/store.hpp"
#include "worker/packs/banking/import/versions.hpp"

namespace portico::banking {

// The transactions that an import contained, new or not, and in which formats. A transaction lives for as long as any
// import holds it.
class Holdings {
 public:
  void add(std::uint32_t serial, Formats formats);
  void remove(std::uint32_t serial) {
    if (serial < formats_.size()) formats_[serial] = 0;
  }
  // Adds what is stored for that import.
  void add_import(Store& store, Id import_id);
  // None if it is not held.
  [[nodiscard]] Formats operator[](std::uint32_t serial) const {
    return serial < formats_.size() ? formats_[serial] : 0;
  }

  void save(Store& store, Id import_id) const;
  static void erase(Store& store, Id import_id);

 private:
  std::vector<Formats> formats_;
};

}  // namespace portico::banking
