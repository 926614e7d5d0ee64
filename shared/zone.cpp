#include "shared/zone.hpp"

#include <algorithm>
#include <cstring>
#include <functional>
#include <list>
#include <memory>

// cctz's public entry can also ask libc, which would need a file system.
#include <time_zone_info.h>

#include "shared/text/ascii.hpp"
#include "shared/text/utf8.hpp"

namespace portico {
namespace {

namespace chrono = std::chrono;

// Lines of `name offset size`, an empty line, and then the TZif files that they point into.
constexpr unsigned char archive_bytes[]{
#embed "zones.bin"
};

struct ZoneFile {
  std::string_view name;
  std::string_view bytes;
};

std::optional<ZoneFile> find_file(std::string_view name) {
  const std::string_view archive(reinterpret_cast<const char*>(archive_bytes), sizeof archive_bytes);
  const auto end_of_lines = archive.find("\n\n");
  for (const auto line : split(archive.substr(0, end_of_lines), '\n')) {
    if (!equal_ignoring_case(line.substr(0, line.find(' ')), name)) continue;
    const auto words = split(line, ' ');
    const auto number = [&words](std::size_t at) { return static_cast<std::size_t>(*parse_integer(words[at])); };
    return ZoneFile{words[0], archive.substr(end_of_lines + 2 + number(1), number(2))};
  }
  return std::nullopt;
}

class FileReader final : public cctz::ZoneInfoSource {
 public:
  explicit FileReader(std::string_view bytes) : rest_(bytes) {}

  std::size_t Read(void* out, std::size_t size) override {
    const auto copied = rest_.copy(static_cast<char*>(out), size);
    rest_.remove_prefix(copied);
    return copied;
  }
  int Skip(std::size_t size) override {
    rest_.remove_prefix(std::min(size, rest_.size()));
    return 0;
  }

 private:
  std::string_view rest_;
};

std::unique_ptr<cctz::ZoneInfoSource> open_file(
    const std::string& name, const std::function<std::unique_ptr<cctz::ZoneInfoSource>(const std::string&)>&) {
  return std::make_unique<FileReader>(find_file(name)->bytes);
}

cctz::civil_second to_civil(Date date, Minutes clock) {
  return cctz::civil_second() + chrono::seconds((date + clock).time_since_epoch()).count();
}

std::string two_digits(std::int64_t number) { return concat(number < 10 ? "0" : "", number); }

}  // namespace

std::optional<Minutes> parse_clock(std::string_view text) {
  const auto colon = text.find(':');
  if (colon > 2 || text.size() != colon + 3) return std::nullopt;
  const auto hours = text.substr(0, colon);
  const auto minutes = text.substr(colon + 1);
  if (!is_digits(hours) || !is_digits(minutes) || minutes > "59") return std::nullopt;
  const Minutes clock(*parse_integer(hours) * 60 + *parse_integer(minutes));
  return clock <= chrono::days(1) ? std::optional(clock) : std::nullopt;
}

std::string to_clock(Minutes since_midnight) {
  const auto minutes = (since_midnight - chrono::floor<chrono::days>(since_midnight)).count();
  return concat(two_digits(minutes / 60), ':', two_digits(minutes % 60));
}

struct Zone::Rules {
  std::string_view name;
  std::unique_ptr<cctz::TimeZoneInfo> transitions;
};

Zone::Zone() : Zone(known("UTC")) {}

Result<Zone> Zone::find(std::string_view name, std::string_view argument) {
  static std::list<Rules> loaded;
  for (const Rules& rules : loaded) {
    if (equal_ignoring_case(rules.name, name)) return Zone(&rules);
  }
  const auto file = find_file(name);
  if (!file) return fail(Code::invalid, argument, ": ", quote(name), " is no IANA time zone, such as Europe/Berlin");
  return Zone(&loaded.emplace_back(file->name, cctz::TimeZoneInfo::Make(std::string(file->name))));
}

Zone Zone::known(std::string_view name) {
  const auto zone = find(name, "");
  return zone ? *zone : Zone();
}

std::string_view Zone::name() const { return rules_->name; }

Minutes Zone::offset_at(Instant instant) const {
  return Minutes(rules_->transitions->BreakTime(chrono::floor<cctz::seconds>(instant)).offset / 60);
}

Date Zone::date_of(Instant instant) const { return chrono::floor<chrono::days>(instant + offset_at(instant)); }

Minutes Zone::clock_of(Instant instant) const {
  const auto local = chrono::floor<Minutes>(instant + offset_at(instant));
  return local - chrono::floor<chrono::days>(local);
}

std::optional<Zone::Showings> Zone::showings(Date date, Minutes clock) const {
  const auto found = rules_->transitions->MakeTime(to_civil(date, clock));
  if (found.kind == cctz::time_zone::civil_lookup::SKIPPED) return std::nullopt;
  return Showings{found.pre, found.post};
}

Instant Zone::reaches(Date date, Minutes clock) const {
  const auto found = rules_->transitions->MakeTime(to_civil(date, clock));
  return found.kind == cctz::time_zone::civil_lookup::SKIPPED ? found.trans : found.pre;
}

std::string Zone::to_text(Instant instant) const {
  constexpr std::size_t up_to_seconds = 19;
  const auto offset = offset_at(instant);
  return concat(portico::to_text(instant + offset).substr(0, up_to_seconds), offset.count() < 0 ? '-' : '+',
                to_clock(chrono::abs(offset)));
}

Result<Instant> Zone::parse(std::string_view text, std::string_view argument) const {
  constexpr std::size_t date_length = 10;
  const auto instant = parse_instant(text);
  if (!instant || text.size() == date_length) {
    return fail(Code::invalid, argument, ": must be a date and time, such as 2027-03-27T19:30");
  }
  if (text.find_first_of("Zz+-", date_length) != std::string_view::npos) return *instant;

  const auto date = chrono::floor<chrono::days>(*instant);
  const auto clock = chrono::floor<Minutes>(*instant - date);
  const auto shown = showings(date, clock);
  if (!shown) {
    return fail(Code::invalid, argument, ": the clocks in ", name(), " skip ", to_clock(clock), " on that day");
  }
  if (shown->first != shown->last) {
    return fail(Code::invalid, argument, ": ", to_clock(clock), " comes twice on that day; give ",
                to_text(shown->first), " or ", to_text(shown->last));
  }
  return shown->first + (*instant - date - clock);
}

}  // namespace portico

cctz_extension::ZoneInfoSourceFactory cctz_extension::zone_info_source_factory = &portico::open_file;
