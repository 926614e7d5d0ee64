#include <cstdio>
#include <cstdlib>

#include <doctest/doctest.h>

#include "tests/worker/projects/expected_tools.hpp"
#include "tests/worker/projects/studio.hpp"

namespace portico::testing {
namespace {

// Fails a run of all the workspace's tests in which some tool was never called with success. It is a listener, since no
// test case can know that it is the last, or what a filter has left out.
class UntestedTools : public doctest::IReporter {
 public:
  explicit UntestedTools(const doctest::ContextOptions& /*options*/) {}

  void test_case_skipped(const doctest::TestCaseData& test) override {
    if (std::string_view(test.m_file.c_str()).contains("tests/worker/projects/")) is_partial_ = true;
  }

  void test_run_end(const doctest::TestRunStats& run) override {
    if (is_partial_ || run.numTestCasesFailed > 0) return;
    std::string untested;
    for (const ExpectedTool& tool : expected_tools()) {
      if (!was_called(tool.name)) untested += concat(' ', tool.name);
    }
    if (untested.empty()) return;
    std::fprintf(stderr, "FAILURE: no test calls these workspace tools with success:%s\n", untested.c_str());
    std::exit(EXIT_FAILURE);
  }

  void report_query(const doctest::QueryData&) override {}
  void test_run_start() override {}
  void test_case_start(const doctest::TestCaseData&) override {}
  void test_case_reenter(const doctest::TestCaseData&) override {}
  void test_case_end(const doctest::CurrentTestCaseStats&) override {}
  void test_case_exception(const doctest::TestCaseException&) override {}
  void subcase_start(const doctest::SubcaseSignature&) override {}
  void subcase_end() override {}
  void log_assert(const doctest::AssertData&) override {}
  void log_message(const doctest::MessageData&) override {}

 private:
  bool is_partial_ = false;
};

REGISTER_LISTENER("untested tools", 1, UntestedTools);

}  // namespace
}  // namespace portico::testing
