#include "worker/packs/banking/formats/mt940/mt940.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "shared/text/ascii.hpp"
#include "shared/text/lines.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/banking/formats/mt940/fields.hpp"
#include "worker/packs/banking/formats/mt940/narrative.hpp"
#include "worker/packs/banking/formats/values.hpp"

namespace portico::banking::mt940 {
namespace {

// Files from the days of Btx banking end their lines like this.
constexpr std::string_view btx_line_end = "@@";

enum class Tag : std::uint8_t { none, reference, account, floor_limit, opening, entry, narrative, non_swift, closing };

struct Field {
  Tag tag = Tag::none;
  std::string_view text;
};

Field split_tag(std::string_view line) {
  constexpr std::pair<std::string_view, Tag> tags[]{
      {":61:", Tag::entry},    {":86:", Tag::narrative}, {":NS:", Tag::non_swift},    {":20:", Tag::reference},
      {":25:", Tag::account},  {":25P:", Tag::account},  {":34F:", Tag::floor_limit}, {":60F:", Tag::opening},
      {":60M:", Tag::opening}, {":60:", Tag::opening},   {":62F:", Tag::closing},     {":62M:", Tag::closing},
      {":62:", Tag::closing},
  };
  const std::string_view start = line.substr(std::min(line.find_first_not_of(" \t"), line.size()));
  if (start.starts_with(':'))
    for (const auto& [label, tag] : tags)
      if (start.starts_with(label)) return {.tag = tag, .text = start.substr(label.size())};
  return {.tag = Tag::none, .text = line};
}

std::size_t count_trailing_blanks(std::string_view text) { return text.size() - (text.find_last_not_of(" \t") + 1); }

// A statement runs from its opening to its closing balance. Between statements only the account matters, so envelopes,
// header lines and the bank's notices need no rules of their own.
class Reader {
 public:
  explicit Reader(StatementSink& sink) : sink_(&sink) {}

  Result<> add(const Line& line) {
    if (trim(line.text).empty()) return {};
    last_line_ = line.number;
    const Field field = split_tag(line.text);
    return opening_ ? add_within_statement(field, line, *opening_) : add_between_statements(field, line);
  }

  [[nodiscard]] Result<bool> finish() const {
    if (opening_ || in_header_)
      return fail_at(last_line_, "the file ends before the statement's closing balance (:62F:); download it again");
    return found_;
  }

 private:
  Result<> add_between_statements(Field field, const Line& line) {
    switch (field.tag) {
      case Tag::reference:
        account_.clear();
        in_header_ = true;
        return {};
      case Tag::account:
        account_ = field.text;
        in_header_ = true;
        return {};
      case Tag::opening:
        padding_ = count_trailing_blanks(field.text);
        opening_ = TRY(read_balance(field.text, line, std::nullopt));
        return sink_->begin(Format::mt940, read_account(account_, opening_->currency));
      case Tag::floor_limit:
        return fail_at(line.number, "this looks like an MT942 interim report, whose entries are not final; ",
                       "export the statement as MT940 or CAMT");
      case Tag::entry:
      case Tag::closing:
        return fail_at(line.number, quote(line.text), " has no opening balance (:60F:) before it");
      default:
        return {};
    }
  }

  Result<> add_within_statement(Field field, const Line& line, Balance opening) {
    switch (field.tag) {
      case Tag::entry:
        TRY(flush_entry());
        entry_ = TRY(read_entry(field.text, line.number, opening.currency));
        continued_ = &notes_.supplement;
        return {};
      case Tag::narrative:
        continued_ = &notes_.narrative;
        return add_note(field.text, line.number);
      case Tag::non_swift:
        continued_ = &notes_.non_swift;
        return add_note(field.text, line.number);
      case Tag::closing: {
        TRY(flush_entry());
        const Balance closing = TRY(read_balance(field.text, line, opening.currency));
        opening_.reset();
        in_header_ = false;
        found_ = true;
        return sink_->end(opening, closing);
      }
      case Tag::opening:
        return fail_at(line.number, "a statement starts before the last one has its closing balance (:62F:)");
      default:
        // Even `:20:` and `-` are text here: a wrap can fall anywhere, as in the time 16:20:05.
        return add_note(line.text, line.number);
    }
  }

  Result<> add_note(std::string_view text, std::size_t line) {
    if (continued_ == nullptr)
      return fail_at(line, "expected an entry (:61:) or the closing balance (:62F:), but found ", quote(text));
    if (continued_->size() + text.size() > most_text_bytes)
      return fail_at(line, "the entry's text is longer than ", most_text_bytes / 1024, " KB");
    continued_->append(without_padding(text)).push_back('\n');
    return {};
  }

  // A blank before a wrap belongs to the text, unless it lies beyond the line's width or the file pads all its lines.
  [[nodiscard]] std::string_view without_padding(std::string_view text) const {
    const std::size_t blanks = count_trailing_blanks(text);
    const auto bare = text.substr(0, text.size() - blanks);
    if (blanks <= padding_ || count_code_points(bare) >= line_width) return bare;
    return text.substr(0, text.size() - padding_);
  }

  Result<> flush_entry() {
    if (entry_) {
      describe(*entry_, notes_);
      TRY(sink_->entry(*entry_));
    }
    entry_.reset();
    for (std::string* note : {&notes_.supplement, &notes_.narrative, &notes_.non_swift}) note->clear();
    continued_ = nullptr;
    return {};
  }

  StatementSink* sink_;
  std::size_t last_line_ = 0;
  bool found_ = false;
  bool in_header_ = false;
  std::string account_;
  std::optional<Balance> opening_;
  // The blanks after the opening balance, where they cannot be text.
  std::size_t padding_ = 0;
  std::optional<Entry> entry_;
  Notes notes_;
  // The note that a line without a tag continues.
  std::string* continued_ = nullptr;
};

bool has_fields_after(std::string_view line_end, std::string_view text) {
  for (auto end = text.find(line_end); end != std::string_view::npos; end = text.find(line_end)) {
    text.remove_prefix(end + line_end.size());
    const Tag tag = split_tag(text).tag;
    if (tag == Tag::account || tag == Tag::opening || tag == Tag::entry) return true;
  }
  return false;
}

}  // namespace

bool recognises(std::string_view start) {
  return split_tag(start).tag != Tag::none || has_fields_after("\n", start) || has_fields_after(btx_line_end, start);
}

Result<bool> read(TextReader& text, StatementSink& sink) {
  // A payer may write `@@` too, so it counts only where ordinary line ends do not separate the fields.
  LineReader lines(text, has_fields_after("\n", text.peek()) ? std::string_view() : btx_line_end);
  Reader reader(sink);
  while (const auto line = TRY(lines.next())) TRY(reader.add(*line));
  return reader.finish();
}

}  // namespace portico::banking::mt940
