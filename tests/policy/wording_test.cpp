#include "policy/wording.h"

#include <gtest/gtest.h>

namespace cudalint {
namespace {

TEST(Wording, BracesThatNameNoArgumentStayText) {
  EXPECT_EQ(text("'size_t{n}' and '{7}' wrap at {0}", Int{32}), "'size_t{n}' and '{7}' wrap at 32");
}

} // namespace
} // namespace cudalint
