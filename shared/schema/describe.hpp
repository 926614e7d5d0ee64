#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "shared/schema/field.hpp"

// How field.hpp turns a C++ type into a Type, and what it refuses to compile.
namespace portico {
namespace detail {

template <class T, template <class...> class Template>
inline constexpr bool is_instance = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_instance<Template<Arguments...>, Template> = true;

template <class T>
concept Derived = requires { typename T::Base; };

// Stands for any initialiser. It never runs, but an optional of a file's own struct needs the definition.
struct AnyValue {
  template <class T>
  operator T() const {
    std::unreachable();
  }
};

// A base counts as one.
template <class T, class... Initialisers>
consteval std::size_t count_members() {
  if constexpr (requires { T{Initialisers{}..., AnyValue{}}; }) {
    return count_members<T, Initialisers..., AnyValue>();
  } else {
    return sizeof...(Initialisers);
  }
}

template <class T>
consteval std::span<const Field> own_fields() {
  if constexpr (count_members<T>() == (Derived<T> ? 1 : 0)) {
    return {};
  } else {
    static_assert(requires { T::fields; }, "a struct needs `static constexpr Field fields[]`");
    static_assert(std::size(T::fields) + (Derived<T> ? 1 : 0) == count_members<T>(), "each member needs one field");
    static_assert(std::ranges::all_of(T::fields, [](const Field& f) { return f.owner_tag == &type_tag<T>; }),
                  "a field names another struct's member");
    return T::fields;
  }
}

template <class T, std::size_t index>
void* locate_in_base(void* object) {
  using Base = T::Base;
  return type_of<Base>.fields[index].locate(static_cast<Base*>(&as<T>(object)));
}

template <class T>
consteval auto join_fields() {
  constexpr auto own = own_fields<T>();
  if constexpr (Derived<T>) {
    constexpr auto inherited = type_of<typename T::Base>.fields;
    std::array<Field, inherited.size() + own.size()> all{};
    std::ranges::copy(own, std::ranges::copy(inherited, all.begin()).out);
    [&]<std::size_t... index>(std::index_sequence<index...>) {
      ((all[index].locate = &locate_in_base<T, index>), ...);
    }(std::make_index_sequence<inherited.size()>());
    return all;
  } else {
    return own;
  }
}

template <class T>
inline constexpr auto all_fields = join_fields<T>();

consteval bool are_distinct(std::span<const Field> fields) {
  for (std::size_t i = 0; i < fields.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (fields[i].name == fields[j].name || fields[i].member_tag == fields[j].member_tag) return false;
    }
  }
  return true;
}

template <class T>
inline constexpr auto choices_of = choices(T{});

template <class T>
consteval Type describe_container(Kind kind) {
  Type type{.kind = kind, .element = &type_of<typename T::value_type>};
  type.clear = [](void* container) { as<T>(container) = T(); };
  if constexpr (is_instance<T, std::optional>) {
    type.size = [](const void* container) -> std::size_t { return as<T>(container) ? 1 : 0; };
    type.at = [](const void* container, std::size_t) -> const void* { return &*as<T>(container); };
    type.add = [](void* container) -> void* { return &as<T>(container).emplace(typename T::value_type{}); };
  } else {
    type.size = [](const void* container) { return as<T>(container).size(); };
    type.at = [](const void* container, std::size_t index) -> const void* { return &as<T>(container)[index]; };
    type.add = [](void* container) -> void* { return &as<T>(container).emplace_back(); };
  }
  return type;
}

template <class T>
const void* default_value() {
  static const T value{};
  return &value;
}

template <class T>
consteval Type describe_shape() {
  if constexpr (std::same_as<T, bool>) {
    return {Kind::boolean};
  } else if constexpr (std::same_as<T, std::int64_t>) {
    return {Kind::integer};
  } else if constexpr (std::same_as<T, std::string>) {
    return {Kind::text};
  } else if constexpr (std::same_as<T, Reference>) {
    return {Kind::reference};
  } else if constexpr (std::same_as<T, Date>) {
    return {Kind::date};
  } else if constexpr (std::same_as<T, Instant>) {
    return {Kind::instant};
  } else if constexpr (std::same_as<T, Money>) {
    return {Kind::money};
  } else if constexpr (std::same_as<T, RawJson>) {
    return {Kind::json};
  } else if constexpr (std::is_enum_v<T>) {
    static_assert(std::same_as<std::underlying_type_t<T>, std::uint8_t>, "an enum must be based on std::uint8_t");
    return {.kind = Kind::choice, .choices = choices_of<T>};
  } else if constexpr (is_instance<T, std::optional>) {
    return describe_container<T>(Kind::optional);
  } else if constexpr (is_instance<T, std::vector>) {
    return describe_container<T>(Kind::list);
  } else {
    static_assert(std::is_class_v<T> && std::is_aggregate_v<T>, "this type cannot be a field");
    static_assert(are_distinct(all_fields<T>), "a name or a member is listed twice");
    return {.kind = Kind::object, .fields = all_fields<T>, .defaults = &default_value<T>};
  }
}

}  // namespace detail

template <class T>
consteval Type describe() {
  Type type = detail::describe_shape<T>();
  type.copy = [](void* to, const void* from) { as<T>(to) = as<T>(from); };
  return type;
}

// An enumerator's name on the wire and in storage.
template <class Enum>
  requires std::is_enum_v<Enum>
[[nodiscard]] constexpr std::string_view name_of(Enum value) {
  return detail::choices_of<Enum>[std::to_underlying(value)];
}

}  // namespace portico
