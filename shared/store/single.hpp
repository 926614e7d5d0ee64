#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "shared/schema/binary.hpp"
#include "shared/store/store.hpp"

// A declared struct of which a tenant has at most one, under `static constexpr std::string_view key`.
namespace portico {

template <class T>
[[nodiscard]] std::shared_ptr<const T> find_single(Store& store) {
  return store.cached(T::key, [](std::string&& bytes) { return unpack<T>(bytes); });
}

// The defaults, until one is saved.
template <class T>
[[nodiscard]] std::shared_ptr<const T> load_single(Store& store) {
  auto found = find_single<T>(store);
  return found ? found : std::make_shared<const T>();
}

template <class T>
void save_single(Store& store, const T& value) {
  store.put(std::string(T::key), pack(value));
}

}  // namespace portico
