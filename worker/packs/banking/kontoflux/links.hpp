#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>

#include "shared/store/record.hpp"
#include "shared/store/store.hpp"

namespace portico::banking::kontoflux {

struct Link {
  Id transaction = 0;
  // A fingerprint of the row as it was last read.
  std::uint64_t content = 0;

  // In place of the content: a sync that read everything did not find the row.
  static constexpr std::uint64_t deleted = 0;
};

// Which transaction each of Kontoflux's ids became. Ids that are close share a stored row.
class Links {
 public:
  explicit Links(Store& store) : store_(store) {}

  [[nodiscard]] std::optional<Link> find(Id theirs);
  void set(Id theirs, Link link);
  void erase(Id theirs);
  // The saved links of Kontoflux's ids from `first` to `last`.
  void for_each(Id first, Id last, const std::function<void(Id theirs, Link)>& visit) const;
  void save();

  static void erase_all(Store& store);

 private:
  struct Bucket {
    std::map<Id, Link> links;
    bool changed = false;
  };

  [[nodiscard]] Bucket& bucket_of(Id theirs);

  Store& store_;
  std::map<std::int64_t, Bucket> buckets_;
};

}  // namespace portico::banking::kontoflux
