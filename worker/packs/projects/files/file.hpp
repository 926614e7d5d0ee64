#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "worker/packs/projects/records/entity.hpp"
#include "worker/tools/tool.hpp"

namespace portico::projects {

// A download is held in memory whole.
inline constexpr std::size_t most_file_bytes = std::size_t{10} * 1024 * 1024;

// What files and folders share.
struct Filed : Entity {
  using Base = Entity;
  std::string name;
  std::optional<Id> folder_id;
  std::optional<Id> project_id;

  static constexpr Field fields[]{
      field<&Filed::name>("name", "Without slashes.", {.required = true, .min = 1, .max = 200}),
      field<&Filed::folder_id>("folderId", "The folder that it is in. None is the top level.", {.filter = true}),
      field<&Filed::project_id>("projectId", "The project that it belongs to.", {.filter = true})};
};

struct Folder : Filed {
  using Base = Filed;

  static constexpr std::string_view table = "folder";
  static constexpr Layout layout{.columns = {"folderId", "projectId"}, .headings = {"name"}};

  [[nodiscard]] Result<> check(Workspace& workspace, const Folder* before) const;
  [[nodiscard]] Result<> on_delete(Workspace& workspace) const;
};

struct StoredFile : Filed {
  using Base = Filed;
  std::int64_t size = 0;
  std::string mime_type;
  // A receipt's file is kept for good, stays out of folders, and does not exist for roles below manager.
  bool is_receipt = false;

  static constexpr std::string_view table = "file";
  static constexpr Field fields[]{computed<&StoredFile::size>("size"), computed<&StoredFile::mime_type>("mimeType"),
                                  computed<&StoredFile::is_receipt>("isReceipt")};
  static constexpr Layout layout{
      .columns = {"folderId", "projectId", "isReceipt", "createdAt"}, .dated_by = "createdAt", .headings = {"name"}};

  [[nodiscard]] Result<> check(Workspace& workspace, const StoredFile* before) const;
  [[nodiscard]] Result<> on_delete(Workspace& workspace) const;
};

// Adds the file with these contents, such as `*workspace.call->upload` in an action that is `taking_file` of up to
// `most_file_bytes`. Its size is filled in, and its media type from the name's ending.
[[nodiscard]] Result<StoredFile> store_file(Workspace& workspace, StoredFile file, File& contents);

// For console actions alone. The error starts with `argument`.
[[nodiscard]] Result<Download> download_file(Workspace& workspace, Id id, std::string_view argument = "id");

}  // namespace portico::projects
