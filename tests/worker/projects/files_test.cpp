#include <doctest/doctest.h>

#include "tests/worker/projects/studio.hpp"

namespace portico::testing {
namespace {

TEST_CASE("a file comes back byte for byte, and MCP shows only what it is") {
  Studio studio;
  const auto vera = studio.join("Vera", "viewer");
  const auto folder = at(studio.console("create_file_folder", args("'name':'Verträge'")), "id");
  std::string bytes(1'200'000, '\0');
  for (std::size_t at = 0; at < bytes.size(); at += 997) bytes[at] = static_cast<char>(at);
  const auto file = at(studio.console("upload_file?name=M%C3%BCller.PDF&folderId=" + folder, bytes), "id");
  studio.console("upload_file?name=pdf", "loose");
  studio.server.restart();

  const auto download = studio.console("download_file", args("'id':", file)).response;
  CHECK((download.body == bytes));
  CHECK(download.header("content-disposition") == "attachment; filename*=UTF-8''M%C3%BCller.PDF");
  const auto listed = vera.call("list_files", args("'query':'mueller','folderId':", folder));
  CHECK(listed.each("size") + ' ' + listed.each("mimeType") == "1200000 application/pdf");
  CHECK(vera.call("list_files", args("'topLevel':true")).each("mimeType") == "application/octet-stream");
  CHECK(vera.call("list_file_folders").each("name") == "Verträge");
  CHECK(studio.owner.call("download_file", args("'id':", file)).error != "");
  CHECK(at(studio.outsider().call("list_files"), "total") == "0");

  CHECK(studio.console("delete_file_folder", args("'id':", folder)).error.starts_with("the folder is not empty"));
  studio.console("update_file", args("'id':", file, ",'name':'Vertrag.pdf','clear':['folderId']"));
  CHECK(vera.call("list_files", args("'topLevel':true")).each("name") == "pdf Vertrag.pdf");
  CHECK(studio.console("delete_file_folder", args("'id':", folder)).error == "");
  CHECK(studio.console("delete_file", args("'id':", file)).error == "");
  CHECK(studio.console("download_file", args("'id':", file)).error == "id: there is no file " + file);
}

TEST_CASE("bad names, empty or oversized files and circular folders are refused") {
  Studio studio;
  CHECK(studio.console("upload_file?name=a%2Fb", "x").error == "name: must be one line of text without slashes");
  CHECK(studio.console("upload_file?name=a", "").error.starts_with("the file is empty"));
  CHECK(studio.console("upload_file?name=a&folderId=7", "x").error == "folderId: there is no folder 7");
  CHECK(studio.console("upload_file?name=a", std::string(10 * 1024 * 1024 + 1, 'x')).response.status == 413);
  CHECK(at(studio.owner.call("list_files"), "total") == "0");

  const auto outer = at(studio.console("create_file_folder", args("'name':'Outer'")), "id");
  const auto inner = at(studio.console("create_file_folder", args("'name':'Inner','folderId':", outer)), "id");
  CHECK(studio.console("update_file_folder", args("'id':", outer, ",'folderId':", inner)).error ==
        "folderId: a folder cannot be moved into itself");
}

}  // namespace
}  // namespace portico::testing
