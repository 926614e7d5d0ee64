#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shared/time.hpp"

// A message that a person is to send, as an `.eml` file (RFC 5322 and MIME).
namespace portico {

inline constexpr std::string_view eml_media_type = "message/rfc822";

struct MailAttachment {
  std::string file_name;
  std::string media_type;
  std::string bytes;
};

struct UnsentMail {
  // Bare addresses. One that is not is left out, for the sender to fill in.
  std::string from;
  std::string to;
  std::string subject;
  std::string text;
  Instant written_at;
  std::vector<MailAttachment> attachments;
};

// Marked as unsent, so that a mail program opens it for editing. No text can add a header, a recipient or a part.
[[nodiscard]] std::string to_eml(const UnsentMail& mail);

// Such as `text/plain`, without parameters.
[[nodiscard]] bool is_media_type(std::string_view text);

}  // namespace portico
