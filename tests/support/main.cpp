#include <doctest/doctest.h>

#include "tests/host_suite/suite.hpp"
#include "tests/support/memory_host.hpp"

int main(int count, char** arguments) {
  portico::testing::MemoryHost host;
  portico::testing::set_host_under_test(host);
  return doctest::Context(count, arguments).run();
}
